"""Released models at work: the routine report, the log, references and further training rows."""
