from streamtrunc import Filter, on_comment, on_element, on_end, on_start, on_text


class Byline(Filter):
    def setup(self, config):
        self.prefix = config.get("byline.prefix", "")

    def start_document(self, context):
        context.data["paragraphs"] = 0

    @on_start("a.author")
    def link(self, element, context):
        element.set_attribute("rel", "author")

    @on_element("a.author")
    def author(self, element, context):
        context.add("author", element.text)
        element.before(self.prefix)

    @on_text("h2")
    def shout(self, text, context):
        text.replace(text.text.upper())

    @on_comment
    def comment(self, comment, context):
        comment.remove()

    @on_end("p")
    def count(self, element, context):
        context.data["paragraphs"] += 1

    def end_document(self, context):
        context.add("paragraphs", str(context.data["paragraphs"]))
