site_name: SITE_NAME
docs_dir: content

# There is no nav: the feltwork plugin reads it from the pages.
plugins:
  - search
  - feltwork:
      # true publishes no worksheet's key. A list, such as [pot-odds], holds back only those.
      hold_keys: HOLD_KEYS

theme:
  name: material
  logo: assets/feltwork/logo.svg
  favicon: assets/feltwork/logo.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.indexes
    - navigation.tabs
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to the dark theme }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to the light theme }

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true }

validation:
  anchors: warn
  unrecognized_links: warn
