"""The names of the deck's topics."""


class Topics:
    def __init__(self, base: str) -> None:
        self.base = base
        self.status = f"{base}/status"
        self.state = f"{base}/state"
        self.summary = f"{base}/summary"
        self.check = f"{base}/check"
        self.event = f"{base}/event"
        self.signals_in = f"{base}/signal/in"
        self.signals_out = f"{base}/signal/out"
