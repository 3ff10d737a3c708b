package dev.hustings.algorithm;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;
import java.util.Set;

/** Algorithms by name: those that ship with Hustings, and users' own. Immutable. */
public final class Registry {
    private final List<Algorithm<?>> algorithms;

    private Registry(List<Algorithm<?>> algorithms) {
        Set<String> names = new HashSet<>();
        for (Algorithm<?> algorithm : algorithms) {
            if (!names.add(algorithm.name().toLowerCase(Locale.ROOT))) {
                throw new BadInputException("two algorithms are called '" + algorithm.name() + "'; rename one");
            }
        }
        this.algorithms = List.copyOf(algorithms);
    }

    public static Registry of(Algorithm<?>... algorithms) {
        return new Registry(List.of(algorithms));
    }

    /** The algorithms of every {@link AlgorithmProvider} on the class path. */
    public static Registry installed() {
        return offeredBy(ServiceLoader.load(AlgorithmProvider.class));
    }

    /** The algorithms of every {@link AlgorithmProvider} that this class loader can see. */
    public static Registry installed(ClassLoader loader) {
        return offeredBy(ServiceLoader.load(AlgorithmProvider.class, loader));
    }

    private static Registry offeredBy(Iterable<AlgorithmProvider> providers) {
        List<Algorithm<?>> found = new ArrayList<>();
        for (AlgorithmProvider provider : providers) {
            found.addAll(provider.algorithms());
        }
        return new Registry(found);
    }

    /** This registry and one more algorithm. */
    public Registry with(Algorithm<?> algorithm) {
        List<Algorithm<?>> more = new ArrayList<>(algorithms);
        more.add(algorithm);
        return new Registry(more);
    }

    public List<Algorithm<?>> all() {
        return algorithms;
    }

    /** The algorithm of this name. A miss is refused with the nearest name. */
    public Algorithm<?> find(String name) {
        return Names.<Algorithm<?>>find("algorithm", name, algorithms, Algorithm::name);
    }
}
