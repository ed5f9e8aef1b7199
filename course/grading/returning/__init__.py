"""Last: the feedback, the class summary and the upload."""
