"""The first step: record in a draft what the options keep of a document."""
