"""The MkDocs plugin: the one place where MkDocs meets the rest of this folder."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from jinja2 import Environment
from markupsafe import escape
from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from ..engine.preflop.charts import playable_table
from ..formats.course import course_folder
from ..formats.errors import InputError, located
from ..solver.preflop.course_tables import TABLES, table_files
from ..web.link.address import is_state
from .assets import ASSETS, site_assets
from .charts import chart_files
from .examples import computed_examples
from .held import holding
from .lessons import HELD, lesson_markdown
from .navigation import Entry, navigation, read_entry
from .offline import write_service_worker
from .teaching.asking import ideas_in, spare_cards
from .teaching.course import COURSE, PROGRESS, PROGRESS_PAGE, Course
from .teaching.glossary import GLOSSARY, read_glossary
from .teaching.outline import read_outline
from .views import PageView, worksheet_source
from .worksheets import Worksheet, by_topic, read_worksheet

log = get_plugin_logger("feltwork")


class Options(Config):  # type: ignore[no-untyped-call]
    worksheets = config_options.Dir(default="worksheets")
    hold_keys = config_options.Type((bool, list), default=False)


class FeltworkPlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    """Adds the theme, the worksheets, the navigation and the live tools to a Material site."""

    _worksheets: dict[str, Worksheet]
    _entries: list[Entry]
    _course: Course
    _tools: list[str]

    def on_config(self, config: MkDocsConfig) -> None:
        if config.theme.name != "material":
            raise PluginError("the theme must be material, on which Feltwork's is built")
        # A site's own custom_dir stays first, so that it can override ours.
        place = 1 if config.theme.custom_dir else 0
        config.theme.dirs.insert(place, str(Path(__file__).parent / "theme"))
        # Material writes the name into its HTML as it is.
        config.site_name = escape(config.site_name)
        # Material would ask Google for its fonts.
        config.theme["font"] = False
        if Path(self.config.worksheets).is_dir():
            config.watch.append(self.config.worksheets)
        if tables := course_folder(TABLES):
            config.watch.append(str(tables.resolve()))

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        for path in table_files().values():
            with _warning():
                playable_table(path)
        _add_verbatim(files, config, ASSETS, site_assets(log.info))
        sources = (file.content_string for file in files.documentation_pages())
        _add_verbatim(files, config, ASSETS, chart_files(sources))
        self._worksheets, self._tools = {}, []
        for order, worksheet in enumerate(self._read_worksheets()):
            folder = f"worksheets/{worksheet.name}/"
            source = worksheet_source(worksheet, order)
            files.append(File.generated(config, folder + "index.md", content=source))
            download = {} if worksheet.is_held else {f"{worksheet.name}.zip": worksheet.archive}
            _add_verbatim(files, config, folder, worksheet.files | download)
            self._worksheets[folder + "index.md"] = worksheet
        self._entries = [
            read_entry(file.src_uri, file.content_string) for file in files.documentation_pages()
        ]
        has_lessons = any("worksheets" in entry.meta for entry in self._entries)
        if has_lessons and PROGRESS not in files.src_uris:
            files.append(File.generated(config, PROGRESS, content=PROGRESS_PAGE))
            self._entries.append(read_entry(PROGRESS, PROGRESS_PAGE))
        config.nav = config.nav or navigation(self._entries, PurePosixPath())

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        places = {page.file.src_uri: place for place, page in enumerate(nav.pages)}
        in_order = sorted(self._entries, key=lambda e: places.get(str(e.path), len(places)))
        self._course = Course()
        with _warning():
            self._course.outline = read_outline(in_order)
        for file in files.documentation_pages():
            if PurePosixPath(file.src_uri).name == GLOSSARY:
                with _warning(file.src_uri):
                    self._course.terms += read_glossary(file.src_uri, file.content_string)

    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        # Material writes these two into its HTML as they are.
        for key in {"title", "description"} & page.meta.keys():
            page.meta[key] = escape(page.meta[key])
        with _warning(page.file.src_uri):
            page.meta["examples"] = computed_examples(page.meta.pop("examples", []))
            if page.meta["examples"] or page.file.src_uri == PROGRESS:
                self._tools.append(page.file.dest_uri)
            if "worksheets" in page.meta:
                page.meta.update(script="pages/lesson.js", style="styles/lesson.css")
                known = {sheet.name: sheet for sheet in self._worksheets.values()}
                named, link = page.meta["worksheets"], _linker(page, files)
                markdown = lesson_markdown(markdown, page.file.src_uri, named, known, link)
                if HELD in markdown:
                    self._course.held.add(page.file.src_uri)
        return markdown

    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        path = page.file.src_uri
        # A tool's state follows the # of a link, and is not a heading that MkDocs could find.
        for anchors in (page.links_to_anchors or {}).values():
            for state in list(filter(is_state, anchors)):
                del anchors[state]
        worksheets = list(self._worksheets.values())
        view = PageView(
            PurePosixPath(path),
            _linker(page, files),
            self._entries,
            worksheets,
            self._course.outline,
        )
        if path in self._worksheets:
            return view.worksheet(self._worksheets[path])
        with _warning(path):
            html = view.expand(html)
            self._teach(page, html)
        return html

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        addresses = {file.src_uri: file.url for file in files.documentation_pages()}
        _add_verbatim(files, config, ASSETS, {COURSE: self._course.file(addresses)})

    def _teach(self, page: Page, html: str) -> None:
        """Give a page what theme/partials/content.html and the search need of the course."""
        path = page.file.src_uri
        if words := self._course.search_words(path):
            page.meta["tags"] = [*(page.meta.get("tags") or ()), *words]
        if "worksheets" in page.meta:
            self._course.ideas[path] = ideas_in(html)
            sheets = {sheet.name: sheet for sheet in self._worksheets.values()}
            page.meta["fw_lesson"] = path.removesuffix(".md")
            page.meta["fw_spares"] = spare_cards(html, sheets)
        elif self._course.outline.lessons:
            is_list = 'class="fw-pages"' in html or 'class="fw-paths"' in html
            page.meta["fw_lists_lessons"] = is_list or page.is_homepage

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        write_service_worker(Path(config.site_dir), self._tools)

    def _read_worksheets(self) -> list[Worksheet]:
        found = []
        for inputs in sorted(Path(self.config.worksheets).glob("[!.]*/inputs.json")):
            with _warning(str(inputs.with_name("results.json"))):
                found.append(read_worksheet(inputs.parent).made_whole())
        try:
            found = holding(found, self.config.hold_keys)
        except InputError as error:
            # Not a warning: a slip of the pen here would publish a key.
            raise PluginError(str(error)) from None
        return [worksheet for topic in by_topic(found).values() for worksheet in topic]


@contextmanager
def _warning(file: str = "") -> Iterator[None]:
    """Bad input fails a strict build, but does not stop the server of someone who is typing."""
    try:
        with located(file=file):
            yield
    except InputError as error:
        log.warning(str(error))


def _add_verbatim(
    files: Files, config: MkDocsConfig, folder: str, contents: Mapping[str, bytes]
) -> None:
    for name, content in contents.items():
        # Under its own name, a README.md would be turned into a page.
        source = folder + name + (".verbatim" if name.endswith(".md") else "")
        file = File.generated(config, source, content=content)
        file.dest_uri = folder + name
        if source not in files.src_uris:
            files.append(file)


def _linker(page: Page, files: Files) -> Callable[[str], str]:
    def link(path: str) -> str:
        file = files.get_file_from_path(path) or files.src_uris[path + ".verbatim"]
        return file.url_relative_to(page.file)

    return link
