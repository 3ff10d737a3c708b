package dev.hustings.order;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.AlgorithmProvider;
import java.util.List;

/** Total order, with optimistic and final delivery. */
public final class TotalOrder implements AlgorithmProvider {
    @Override
    public List<Algorithm<?>> algorithms() {
        return List.of();
    }
}
