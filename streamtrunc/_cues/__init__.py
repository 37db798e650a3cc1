"""What markup and wording suggest about a page. Each judgement has its one home here."""
