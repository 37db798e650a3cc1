from streamtrunc import Filter, Handler, on_element, on_start


class Scraper(Handler):
    @on_element("div.tags a")
    def tag(self, element, context):
        context.add("custom.tags", element.text.lower())

    @on_start("div#thumbnail img[src]")
    def thumbnail(self, element, context):
        context.add("custom.thumbnails", element.attrs["src"])

    @on_element("a.author")
    def author(self, element, context):
        context.add("custom.author", element.text)


class DropSiteName(Filter):
    def setup(self, config):
        self.separator = config.get("title.separator", " | ")

    @on_element("head > title")
    def title(self, element, context):
        element.set_content(element.text.partition(self.separator)[0])
        context.stop()
