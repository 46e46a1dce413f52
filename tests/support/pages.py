"""Reads a page as a person would."""

from html.parser import HTMLParser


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

    @property
    def links(self):
        return self.values("a", "href")

    @property
    def issues(self):
        """The numbers of the issues that it links to, in order."""
        paths = (link for link in self.links if link.startswith("/issues/") and "?" not in link)
        return list(dict.fromkeys(int(path.rpartition("/")[2]) for path in paths))
