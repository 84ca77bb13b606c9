"""From feeling and muscle action to the amounts of the skin's effects.

Wrinkles follow the Action Units frame by frame. The other effects follow the emotions, each at its
own pace, so their state is stepped on the director's clock and drawn as straight lines between
steps. All that a renderer needs, down to how far a tear has run, ends up in a curve.
"""
