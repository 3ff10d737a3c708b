package dev.hustings.views.history;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** The paper's formulas, quantifier by quantifier, with no thought for speed. */
final class LiteralAudit {
    private final Script script;
    private final Set<String> views = new TreeSet<>();
    private final Set<String> processes;
    private final Set<List<String>> steps = new HashSet<>();

    LiteralAudit(Script script) {
        this.script = script;
        this.processes = script.events().keySet();
        for (String p : processes) {
            views.addAll(installs(p));
            steps.addAll(stepsOf(p));
        }
    }

    List<String> violated() {
        Set<List<String>> credited = new HashSet<>(steps);
        for (String p : processes) {
            List<String> installs = installs(p);
            views.stream()
                    .filter(v -> events(p).contains("x") && comp(v).contains(p) && !installs.contains(v))
                    .forEach(v -> credited.add(List.of(installs.get(installs.size() - 1), v)));
        }
        Set<List<String>> order = closure(steps);
        Set<List<String>> creditedOrder = closure(credited);
        return Property.ALL.stream()
                .filter(property -> !holds(property, order, creditedOrder))
                .map(Property::label)
                .toList();
    }

    private boolean holds(Property property, Set<List<String>> order, Set<List<String>> credited) {
        return switch (property) {
            case PARTIAL_ORDER ->
                all(views, (v, w) -> !order.contains(List.of(v, w)) || !order.contains(List.of(w, v)));
            case SELF_INCLUSION ->
                processes.stream().allMatch(p -> installs(p).stream().allMatch(v -> comp(v).contains(p)));
            case INTERSECTION -> sameSets((step, p) -> step.stream().allMatch(v -> comp(v).contains(p)));
            case INTERSECTION_OF_SURVIVORS -> sameSets((step, p) -> stepsOf(p).contains(step));
            case UNIQUENESS ->
                all(
                        views,
                        (v, w) -> v.equals(w)
                                || all(processes, (p, q) -> Collections.disjoint(delivered(p, v), delivered(q, w))));
            case INTEGRITY -> processes.stream().allMatch(this::hasIntegrity);
            case DISJOINT_CONCURRENT_VIEWS -> concurrent(order, this::disjoint);
            case DISJOINT_DESPITE_CRASHES -> concurrent(credited, this::disjoint);
            case CLOSURE_OF_INSTALLATION ->
                views.stream()
                        .allMatch(v -> comp(v).stream()
                                .allMatch(q ->
                                        installs(q).contains(v) || events(q).contains("x")));
            case SEPARATION_OF_PATHS ->
                steps.stream()
                        .allMatch(step -> views.stream()
                                .noneMatch(u -> order.contains(List.of(step.get(0), u))
                                        && order.contains(List.of(u, step.get(1)))));
            case PROCESS_AGREEMENT -> siblings((v, w) -> disjoint(v, w) || comp(v).equals(comp(w)));
            case NESTED_CONCURRENT_VIEWS -> concurrent(order, this::disjointOrNested);
            case NESTED_SUCCESSORS -> siblings(this::disjointOrNested);
        };
    }

    private boolean hasIntegrity(String p) {
        List<String> own = events(p);
        return own.stream().allMatch(word -> switch (word.charAt(0)) {
            case '?' ->
                Collections.frequency(own, word) == 1
                        && own.indexOf(word.replace('?', '!')) < own.indexOf(word)
                        && processes.stream().anyMatch(q -> events(q).contains(word.replace('?', '!')));
            case '!' -> own.contains(word.replace('!', '?')) || own.contains("x") || own.contains(".");
            default -> true;
        });
    }

    private boolean sameSets(BiPredicate<List<String>, String> counts) {
        return steps.stream()
                .allMatch(step -> all(
                        processes,
                        (p, q) -> !counts.test(step, p)
                                || !counts.test(step, q)
                                || delivered(p, step.get(0)).equals(delivered(q, step.get(0)))));
    }

    private boolean concurrent(Set<List<String>> order, BiPredicate<String, String> rule) {
        return all(
                views,
                (v, w) -> v.equals(w)
                        || order.contains(List.of(v, w))
                        || order.contains(List.of(w, v))
                        || rule.test(v, w));
    }

    private boolean siblings(BiPredicate<String, String> rule) {
        return all(steps, (a, b) -> a.equals(b) || !a.get(0).equals(b.get(0)) || rule.test(a.get(1), b.get(1)));
    }

    private boolean disjoint(String v, String w) {
        return Collections.disjoint(comp(v), comp(w));
    }

    private boolean disjointOrNested(String v, String w) {
        return disjoint(v, w) || comp(v).containsAll(comp(w)) != comp(w).containsAll(comp(v));
    }

    private Set<List<String>> closure(Set<List<String>> relation) {
        Set<List<String>> closed = new HashSet<>(relation);
        for (String u : views) {
            for (String v : views) {
                views.stream()
                        .filter(w -> closed.contains(List.of(v, u)) && closed.contains(List.of(u, w)))
                        .forEach(w -> closed.add(List.of(v, w)));
            }
        }
        return closed;
    }

    private Set<String> delivered(String p, String view) {
        Set<String> messages = new HashSet<>();
        String current = "";
        for (String word : events(p)) {
            current = word.startsWith("v") ? word : current;
            if (word.startsWith("?") && current.equals(view)) {
                messages.add(word);
            }
        }
        return messages;
    }

    private List<List<String>> stepsOf(String p) {
        List<String> installs = installs(p);
        return IntStream.range(1, installs.size())
                .mapToObj(i -> installs.subList(i - 1, i + 1))
                .toList();
    }

    private List<String> installs(String p) {
        return events(p).stream().filter(word -> word.startsWith("v")).toList();
    }

    private List<String> events(String p) {
        return requireNonNull(script.events().get(p));
    }

    private Set<String> comp(String view) {
        return requireNonNull(script.views().get(view));
    }

    private static <T> boolean all(Collection<T> items, BiPredicate<T, T> rule) {
        return items.stream().allMatch(a -> items.stream().allMatch(b -> rule.test(a, b)));
    }
}
