"""This module runs a command, and reads every form of its report."""

import json
import re
from html import unescape
from xml.etree import ElementTree

FILES = {"json": "r.json", "junit": "r.xml", "markdown": "r.md", "html": "r.html"}
REPORTS = [word for form, name in FILES.items() for word in (f"--{form}", name)]


class Forms:
    """What one command wrote, each form as plain words."""

    def __init__(self, qdiff, *arguments, **more):
        ran = qdiff(*arguments, *REPORTS, **more)
        text = {form: (qdiff.folder / name).read_text() for form, name in FILES.items()}
        self.status, self.terminal = ran.returncode, ran.stdout + ran.stderr
        self.json = json.loads(text["json"])
        self.scope = self.json["scope"]
        self.junit = ElementTree.fromstring(text["junit"])
        self.markdown = text["markdown"].replace("\\", "")
        shown = re.sub(r"(?s)<(style|script).*?</\1>|<[^>]*>", " ", text["html"])
        self.page = " ".join(unescape(shown).split())
        self.title = unescape(re.search("<h1>(.*)</h1>", text["html"])[1])
        self.files = [self.junit.findtext(".//system-out"), self.markdown, self.page]
        self.every = [self.terminal, *self.files]

    def all_say(self, words):
        return all(words in each for each in self.every)

    def none_says(self, words):
        return not any(words in each for each in self.every)
