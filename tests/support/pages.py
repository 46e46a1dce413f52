"""Reads a page as a person would."""

import re
from collections import defaultdict
from html.parser import HTMLParser

from app.web.app import API_MODULES, PAGE_MODULES


class Page(HTMLParser):
    def __init__(self, response, status=200):
        super().__init__()
        assert response.status_code == status, response.text
        self.html, self.elements, self._pieces = response.text, [], []
        self.feed(response.text)
        self.text = " ".join("".join(self._pieces).split())

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self._pieces.append(data)

    def values(self, tag, attribute):
        return [found[attribute] for name, found in self.elements if name == tag and attribute in found]

    def field(self, name):
        return next(found["value"] for _, found in self.elements if found.get("name") == name)

    @property
    def links(self):
        return self.values("a", "href")

    @property
    def issues(self):
        """The numbers of the issues that it links to, in order."""
        paths = (link for link in self.links if re.fullmatch(r"/issues/[^/]+/[^/]+/\d+", link))
        return list(dict.fromkeys(int(path.rpartition("/")[2]) for path in paths))


def all_routes():
    """Each path with its methods."""
    routes = defaultdict(set)
    for module in (*API_MODULES, *PAGE_MODULES):
        for route in module.router.routes:
            routes[route.path] |= route.methods
    return routes
