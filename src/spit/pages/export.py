"""The app as static files. Every link in them is relative, so they work under any path."""

from pathlib import Path

from spit.errors import Failure
from spit.language.languages import LANGUAGES
from spit.pages import app
from spit.pages.addresses import prefix_of
from spit.pages.assets import assets, web_hash
from spit.pages.late import TEMPLATE, late_words
from spit.pages.templates import page_text

PAGES = app.PAGES | {"games": "device-games"}
WORKER = "service-worker.js"

_NOT_KEPT_OFFLINE = (
    "bundles/licences.txt",
    "bundles/no-script.css",
    "pictures/icon-apple.png",
    *(f"pictures/{name}.png" for name, *_ in app.ICONS),
)


class ExportError(Failure):
    """The folder cannot take the app. The message says why."""


def export(folder: Path) -> int:
    """Writes the app into a folder, over an earlier export if any, and gives the number of files.

    It deletes nothing, since a page that a browser has cached may still ask for an older script.
    """
    files = static_files()
    try:
        taken = [name for name in files if (folder / name).exists()]
        if taken and not _holds_an_export(folder):
            raise ExportError(f"{folder / taken[0]} is not from Spit, and would be overwritten")
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        cause = (error.strerror or "unknown cause").lower()
        raise ExportError(f"{error.filename or folder} cannot be written: {cause}") from None
    return len(files)


def static_files() -> dict[str, bytes]:
    """Each file by its path. The worker is last, so that it never names one that is not there."""
    files = {assets().path(name): assets().files[name] for name in (*app.FILES, *_NOT_KEPT_OFFLINE)}
    folders, late = [], {}
    for language in LANGUAGES:
        home = _folder("", language)
        files[f"{home}manifest.webmanifest"] = app.manifest(language, _root_from(home)).encode()
        markup = _page("", TEMPLATE, language)
        late[assets().late_words_path(language)] = late_words(language, markup)
        for address, template in PAGES.items():
            folders.append(_folder(address, language))
            files[f"{folders[-1]}index.html"] = _page(address, template, language).encode()
    pages = {folder: dict.fromkeys(LANGUAGES, f"./{folder}") for folder in folders}
    worker = app.service_worker(pages, late, settings=folders)
    return files | late | {WORKER: worker.encode()}


def _holds_an_export(folder: Path) -> bool:
    return any(folder.glob("static/*/bundles/table.js"))


def _folder(address: str, language: str) -> str:
    """Where a page lies. Each is a folder's index, which every static host serves unredirected."""
    parts = (prefix_of(language).removeprefix("/"), address)
    return "".join(f"{part}/" for part in parts if part)


def _root_from(folder: str) -> str:
    return "../" * folder.count("/") or "./"


def _page(address: str, template: str, language: str) -> str:
    root = _root_from(_folder(address, language))
    language_script = assets().files["bundles/choose-language.js"].decode()

    def href_of(path: str) -> str:
        target = path.removeprefix("/")
        if target not in PAGES:
            raise KeyError(f"a static site has no {path}")
        return root + _folder(target, language)

    return page_text(
        f"{template}.html",
        language,
        f"/{address}",
        has_server=False,
        config=None,
        address="",
        root=root,
        href_of=href_of,
        asset=lambda name: root + assets().path(name),
        late_words=root + assets().late_words_path(language),
        manifest=f"{href_of('/')}manifest.webmanifest",
        in_language=lambda code: f"{root}{_folder(address, code)}?lang={code}",
        language_script=language_script,
        script_hashes=[assets().inline_script_hash, web_hash(language_script.encode())],
    )
