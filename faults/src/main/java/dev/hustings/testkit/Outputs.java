package dev.hustings.testkit;

import dev.hustings.engine.Observer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Keeps a run's outputs for a test to read or wait for. Thread-safe. */
final class Outputs implements Observer {
    private record Wish(Predicate<Object> condition, CompletableFuture<Object> found) {}

    private final List<Object> all = new ArrayList<>();
    private final Map<Integer, List<Object>> byPosition = new HashMap<>();
    private final List<Wish> wishes = new ArrayList<>();

    @Override
    public synchronized void output(int position, Object output) {
        all.add(output);
        byPosition.computeIfAbsent(position, unused -> new ArrayList<>(1)).add(output);
        wishes.removeIf(wish -> wish.condition().test(output) && wish.found().complete(output));
    }

    synchronized List<Object> of(int position) {
        return List.copyOf(byPosition.getOrDefault(position, List.of()));
    }

    /** The first output, past or future, that meets the condition. */
    synchronized CompletableFuture<Object> first(Predicate<Object> condition) {
        var found = new CompletableFuture<Object>();
        all.stream()
                .filter(condition)
                .findFirst()
                .ifPresentOrElse(found::complete, () -> wishes.add(new Wish(condition, found)));
        return found;
    }
}
