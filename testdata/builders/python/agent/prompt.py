from .rules import SAFETY


def build_prompt(shop, vip=False, after_hours=False):
    print("building for", shop)
    sections = [f"# Role\nYou answer for {shop}. Never invent a price.", SAFETY]
    if vip:
        sections.append("# Regulars\nOffer a free service with any repair.")
    if after_hours:
        sections.append("# After hours\nSay that the workshop opens at nine.")
    return "\n\n".join(sections)
