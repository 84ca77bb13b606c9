import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from mien.avatar import rotation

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


@given(turns)
def test_angles_and_vectors_give_their_rotation_back(q):
    assert abs(rotation.from_vector(rotation.to_vector(q)) @ q) > 1 - 1e-9
    angles = q[:3] * (80, 170, 170)
    assert np.allclose(rotation.to_degrees(rotation.from_degrees(angles)), angles)


@given(turns)
def test_two_directions_fix_a_rotation(q):
    x, _, z = np.eye(3)
    found = rotation.aligned(x, rotation.rotate(q, x), z, rotation.rotate(q, z + 0.5 * x))
    assert abs(found @ q) > 1 - 1e-6
