package dev.hustings.algorithm;

import java.util.List;

/**
 * Offers algorithms to the {@link Registry}. Name the implementing class in the file
 * {@code META-INF/services/dev.hustings.algorithm.AlgorithmProvider} of its jar.
 */
public interface AlgorithmProvider {
    List<Algorithm<?>> algorithms();
}
