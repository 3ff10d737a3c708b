package dev.hustings.graph;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.AlgorithmProvider;
import java.util.List;

/** Election on any graph. */
public final class Graphs implements AlgorithmProvider {
    @Override
    public List<Algorithm<?>> algorithms() {
        return List.of();
    }
}
