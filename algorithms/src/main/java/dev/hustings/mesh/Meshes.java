package dev.hustings.mesh;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.AlgorithmProvider;
import java.util.List;

/** Election on wrap-around meshes with silently dead links. */
public final class Meshes implements AlgorithmProvider {
    @Override
    public List<Algorithm<?>> algorithms() {
        return List.of();
    }
}
