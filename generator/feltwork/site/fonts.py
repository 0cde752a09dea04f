"""The site's two typefaces, served from the site itself."""

from .downloads import FRAUNCES, INTER
from .runtime import npm_files

_FACES = {
    "Fraunces": (FRAUNCES, "files/fraunces-latin-opsz-normal.woff2"),
    "Inter": (INTER, "files/inter-latin-wght-normal.woff2"),
}


def font_files() -> dict[str, bytes]:
    """The fonts, their licences and fonts.css. Raises DownloadError where they cannot be had."""
    files, rules = {}, []
    for family, (pin, source) in _FACES.items():
        package = npm_files(pin, [source, "LICENSE"])
        files[f"fonts/{family}.woff2"] = package[source]
        files[f"fonts/{family}-LICENSE.txt"] = package["LICENSE"]
        rules.append(
            f"@font-face {{ font-family: {family}; font-weight: 100 900; font-display: swap;"
            f' src: url("{family}.woff2") format("woff2"); }}\n'
        )
    return files | {"fonts/fonts.css": "".join(rules).encode()}
