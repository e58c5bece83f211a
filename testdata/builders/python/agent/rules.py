SAFETY = """# Safety
Respect privacy, and keep credentials out of your replies."""
