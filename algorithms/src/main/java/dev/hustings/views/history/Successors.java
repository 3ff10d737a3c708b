package dev.hustings.views.history;

import dev.hustings.views.history.GroupHistory.InstalledView;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The successor relation on views (Definition 3.2) and its transitive closure. The closure is never stored: views are
 * ranked in topological order, and a search between two of them looks only at the ranks in between.
 */
final class Successors {
    /** {@code to} is an immediate successor of {@code from}. */
    record Step(InstalledView from, InstalledView to) {}

    private final Set<Step> steps;
    private final List<List<InstalledView>> after = new ArrayList<>();
    private final List<List<InstalledView>> before = new ArrayList<>();

    /** Never falls along a step, and is equal only for views on one cycle. */
    private final int[] ranks;

    /** By rank, the highest rank that can be reached, so that a dead end needs no search. */
    private final int[] furthest;

    Successors(Collection<InstalledView> views, Set<Step> steps) {
        this.steps = steps;
        for (int i = 0; i < views.size(); i++) {
            after.add(new ArrayList<>(2));
            before.add(new ArrayList<>(2));
        }
        for (Step step : steps) {
            of(step.from()).add(step.to());
            predecessors(step.to()).add(step.from());
        }
        ranks = new int[views.size()];
        rankComponents(views);
        furthest = IntStream.rangeClosed(0, views.size()).toArray();
        for (Step step : steps.stream()
                .sorted(Comparator.comparingInt(step -> -rank(step.from())))
                .toList()) {
            int from = rank(step.from());
            furthest[from] = Math.max(furthest[from], furthest[rank(step.to())]);
        }
    }

    Set<Step> steps() {
        return steps;
    }

    List<InstalledView> of(InstalledView view) {
        return after.get(view.index());
    }

    Optional<Step> stepOnCycle() {
        return steps.stream()
                .filter(step -> rank(step.from()) == rank(step.to()))
                .findFirst();
    }

    /** An immediate predecessor of the view that also leads to it indirectly. There must be no cycle. */
    Optional<InstalledView> shortcutTo(InstalledView view) {
        List<InstalledView> direct = predecessors(view);
        if (direct.size() < 2) {
            return Optional.empty();
        }
        var ancestry = new Ancestry(direct);
        return direct.stream().filter(ancestry::includes).findFirst();
    }

    /** The first two of these views that are concurrent and are not {@code allowed} to be. */
    Optional<List<InstalledView>> concurrentAmong(
            List<InstalledView> views, BiPredicate<InstalledView, InstalledView> allowed) {
        List<InstalledView> sorted =
                views.stream().sorted(Comparator.comparingInt(this::rank)).toList();
        // The nearest ancestor answers for all before it but its own rivals, which keeps the usual case linear.
        List<List<InstalledView>> rivals = new ArrayList<>();
        for (InstalledView w : sorted) {
            var ancestry = new Ancestry(List.of(w));
            Predicate<InstalledView> isRival = v -> rank(v) != rank(w)
                    && !steps.contains(new Step(v, w))
                    && (furthest[rank(v)] < rank(w) || !ancestry.includes(v));
            List<InstalledView> own = new ArrayList<>();
            int earlier = rivals.size() - 1;
            while (earlier >= 0 && isRival.test(sorted.get(earlier))) {
                own.add(sorted.get(earlier--));
            }
            if (earlier >= 0) {
                rivals.get(earlier).stream().filter(isRival).forEach(own::add);
            }
            for (InstalledView v : own) {
                if (!allowed.test(v, w)) {
                    return Optional.of(List.of(v, w));
                }
            }
            rivals.add(own);
        }
        return Optional.empty();
    }

    private List<InstalledView> predecessors(InstalledView view) {
        return before.get(view.index());
    }

    private int rank(InstalledView view) {
        return ranks[view.index()];
    }

    /** Kosaraju's algorithm, without recursion, since a history can be a million views deep. */
    private void rankComponents(Collection<InstalledView> views) {
        int rank = 0;
        Deque<InstalledView> open = new ArrayDeque<>();
        for (InstalledView root : lastFinishedFirst(views)) {
            rank++;
            open.push(root);
            while (!open.isEmpty()) {
                InstalledView view = open.pop();
                if (rank(view) == 0) {
                    ranks[view.index()] = rank;
                    predecessors(view).forEach(open::push);
                }
            }
        }
    }

    private Deque<InstalledView> lastFinishedFirst(Collection<InstalledView> views) {
        Deque<InstalledView> finished = new ArrayDeque<>();
        Deque<InstalledView> path = new ArrayDeque<>();
        var seen = new BitSet();
        int[] tried = new int[views.size()];
        for (InstalledView root : views) {
            if (!seen.get(root.index())) {
                path.push(root);
            }
            while (!path.isEmpty()) {
                InstalledView view = path.getFirst();
                seen.set(view.index());
                if (tried[view.index()] == of(view).size()) {
                    finished.push(path.pop());
                } else {
                    InstalledView next = of(view).get(tried[view.index()]++);
                    if (!seen.get(next.index())) {
                        path.push(next);
                    }
                }
            }
        }
        return finished;
    }

    /** The views from which some others can be reached, explored only as far back as it is asked about. */
    private final class Ancestry {
        private final Set<InstalledView> found = new HashSet<>();
        private final Queue<InstalledView> open = new PriorityQueue<>(Comparator.comparingInt(view -> -rank(view)));

        Ancestry(List<InstalledView> descendants) {
            open.addAll(descendants);
        }

        boolean includes(InstalledView view) {
            while (!found.contains(view) && !open.isEmpty() && rank(open.element()) >= rank(view)) {
                for (InstalledView earlier : predecessors(open.remove())) {
                    if (found.add(earlier)) {
                        open.add(earlier);
                    }
                }
            }
            return found.contains(view);
        }
    }
}
