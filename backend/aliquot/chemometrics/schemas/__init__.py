"""What is asked of the core and what it answers, as the API gives them."""
