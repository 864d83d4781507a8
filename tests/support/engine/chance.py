"""One stream of chance for both engines."""

from random import Random


class SharedChance(Random):
    """Draws as the port's chance.js does, and keeps each number, so that the port can be fed it."""

    def __init__(self, seed):
        super().__init__(seed)
        self.drawn = []

    def random(self):
        self.drawn.append(super().random())
        return self.drawn[-1]

    def choice(self, items):
        return items[int(self.random() * len(items))]

    def gauss(self, mu, sigma):
        self.gauss_next = None  # Python would keep half of each pair of draws for the next call
        return super().gauss(mu, sigma)

    normalvariate = gauss
