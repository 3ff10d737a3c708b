package dev.hustings.examples;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.AlgorithmProvider;
import java.util.List;

/** Makes this module's jar one that {@code hustings --jar} can use. It is named in {@code META-INF/services}. */
public final class ExampleAlgorithms implements AlgorithmProvider {
    @Override
    public List<Algorithm<?>> algorithms() {
        return List.of(Bully.ALGORITHM, PrintedDg.ALGORITHM);
    }
}
