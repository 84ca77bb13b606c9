import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from mien.avatar import rotation
from mien.avatar.ik import two_bone

vectors = st.tuples(*[st.floats(-1, 1)] * 3).map(np.array).filter(lambda v: v @ v > 0.01)
turns = vectors.map(lambda v: rotation.from_degrees(180 * v))


@given(turns, turns, vectors)
def test_rotations_compose_invert_and_match_their_matrices(a, b, v):
    both = rotation.multiply(a, b)
    assert np.allclose(rotation.rotate(both, v), rotation.rotate(a, rotation.rotate(b, v)))
    assert np.allclose(rotation.rotate(rotation.inverse(a), rotation.rotate(a, v)), v)
    assert np.allclose(rotation.matrix(a) @ v, rotation.rotate(a, v))


@given(vectors, vectors)
def test_between_takes_one_direction_to_another_even_its_opposite(a, b):
    for goal in (b, a, -a):
        turned = rotation.rotate(rotation.between(a, goal), rotation.unit(a))
        assert np.allclose(turned, rotation.unit(goal), atol=1e-5)


@given(st.floats(0.1, 1.2), st.floats(-0.5, 0.5))
def test_a_limb_reaches_its_goal_or_points_at_it(distance, aside):
    upper, lower = np.array([0, -0.45, 0]), np.array([0, -0.4, 0])
    direction = rotation.unit((aside, -1, 0))
    thigh, shin = two_bone(np.zeros(3), distance * direction, upper, lower, np.array([0, 0, 1.0]))
    knee = rotation.rotate(thigh, upper)
    assert np.allclose(knee + rotation.rotate(shin, lower), min(distance, 0.85) * direction)
    assert knee[2] >= 0
