import os


def build(name: str = "Ada") -> str:
    parts = ["You answer for a bicycle shop. Keep each reply short, and never invent a price."]
    if os.getpid() < 0:
        parts.append(f"Tell {name} that the shop is\n    closed for repairs.")
    return "\n".join(parts)
