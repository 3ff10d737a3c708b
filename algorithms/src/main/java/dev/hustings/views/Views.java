package dev.hustings.views;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.AlgorithmProvider;
import java.util.List;

/** Partitionable view synchrony, and atomic commitment over it. */
public final class Views implements AlgorithmProvider {
    @Override
    public List<Algorithm<?>> algorithms() {
        return List.of();
    }
}
