"""One walk: the footsteps first, then the feet between them, then the body above the feet.

A place on the floor is a complex number, z + xi. So its real part is forwards, its imaginary part
is to the left, and turning by a heading is multiplying by `turned(heading)`.
"""
