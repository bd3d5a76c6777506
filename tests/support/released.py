"""What a script may rely on in a seeded game: its cards, its questions and where the pawns go."""


def digest_of(events):
    steps = []
    for event in events:
        match event["type"]:
            case "say" if event["text"].startswith("For ") and ": " in event["text"]:
                steps.append(event["text"].rpartition(": ")[2])
            case "pictures":
                steps.append(" ".join(event["pictures"]))
            case "ask":
                steps.append(f"{event['player']} {event['question']}")
            case "verdict":
                steps.append(f"{event['player']} {event['success']}")
            case "end":
                steps.append(" ".join(event["winners"]))
    return steps
