"""What pooled QC injections and blanks say of each feature. No study sample has a say."""
