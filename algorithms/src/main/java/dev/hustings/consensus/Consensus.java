package dev.hustings.consensus;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.AlgorithmProvider;
import java.util.List;

/** Consensus whose pattern of messages is set only by delays. */
public final class Consensus implements AlgorithmProvider {
    @Override
    public List<Algorithm<?>> algorithms() {
        return List.of();
    }
}
