import numpy as np

from tools.bake.surface import sheet


def test_subdivision_keeps_a_plane_flat_and_carries_morphs_and_weights():
    grid = np.stack(np.meshgrid(np.arange(4.0), -np.arange(4.0), [0.0]), axis=-1)[:, :, 0]
    coarse = sheet(grid, grid[..., :2], "Head")
    coarse.morphs[:, 0] = coarse.positions
    fine = coarse.subdivided()
    assert len(fine.quads) == 4 * len(coarse.quads)
    assert np.allclose(fine.normals(), (0, 0, 1))
    assert np.allclose(fine.morphs[:, 0], fine.positions)
    assert np.allclose(fine.weights.sum(axis=1), 1)
    assert fine.rim().sum() == 24
    assert fine.rings(fine.rim()).max() == 3
