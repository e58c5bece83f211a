"""What runs inside the project's own Python. boot.py loads it from standard input."""
