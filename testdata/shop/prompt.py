def build(channel, vip):
    text = "# Role\nYou answer for a bicycle shop. Never invent a price."
    if vip:
        text += "\n\n# Regulars\nOffer a free service with any repair."
    if vip and channel == "line":
        text += "\nSend the coupon card. TODO: which one?"
    return text
