package dev.hustings.views.history;

import dev.hustings.views.history.GroupHistory.InstalledView;
import dev.hustings.views.history.GroupHistory.Timeline;
import dev.hustings.views.history.Successors.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The properties of view installation. Each method describes the first breach that it finds. */
final class ViewRules {
    private final GroupHistory history;
    private final Predicate<Timeline> crashed;
    private final Successors successors;
    private final Map<Timeline, List<InstalledView>> naming;

    ViewRules(GroupHistory history, Predicate<Timeline> crashed) {
        this.history = history;
        this.crashed = crashed;
        Set<Step> steps = new LinkedHashSet<>();
        for (Timeline process : history.processes()) {
            for (int i = 1; i < process.installed.size(); i++) {
                steps.add(new Step(process.installed.get(i - 1), process.installed.get(i)));
            }
        }
        this.successors = new Successors(history.views(), steps);
        this.naming = byMember(history.views());
    }

    Set<Step> steps() {
        return successors.steps();
    }

    Optional<String> partialOrder() {
        return successors
                .stepOnCycle()
                .map(step -> step.to().name() + " comes both after and before "
                        + step.from().name());
    }

    Optional<String> selfInclusion() {
        return history.processes().stream()
                .flatMap(process -> process.installed.stream()
                        .filter(view -> !view.members().contains(process))
                        .map(view -> process + " installs " + view + ", which leaves it out"))
                .findFirst();
    }

    Optional<String> disjointConcurrentViews() {
        return overlap(successors, (v, w) -> false);
    }

    /** Credits a crashed process with a step from its last view to each view that names it and that it missed. */
    Optional<String> disjointConcurrentViewsDespiteCrashes() {
        Set<Step> credited = new LinkedHashSet<>(steps());
        naming.forEach((process, views) -> {
            if (crashed.test(process) && !process.installed.isEmpty()) {
                InstalledView last = process.installed.get(process.installed.size() - 1);
                missed(process).forEach(view -> credited.add(new Step(last, view)));
            }
        });
        return overlap(new Successors(history.views(), credited), (v, w) -> false);
    }

    Optional<String> nestedConcurrentViews() {
        return overlap(successors, ViewRules::areNested);
    }

    Optional<String> closureOfInstallation() {
        return naming.keySet().stream()
                .filter(crashed.negate())
                .flatMap(process -> missed(process).map(view -> process + " neither installs " + view + " nor crashes"))
                .findFirst();
    }

    Optional<String> separationOfPaths() {
        return successors
                .stepOnCycle()
                .or(() -> history.views().stream()
                        .flatMap(view -> successors.shortcutTo(view).map(from -> new Step(from, view)).stream())
                        .findFirst())
                .map(step -> step.to().name() + " follows " + step.from().name()
                        + " both directly and by way of another view");
    }

    Optional<String> equalOrDisjointSuccessors() {
        return rivalSuccessors((v, w) -> v.members().equals(w.members()));
    }

    Optional<String> nestedSuccessors() {
        return rivalSuccessors(ViewRules::areNested);
    }

    private Optional<String> overlap(Successors order, BiPredicate<InstalledView, InstalledView> allowed) {
        return naming.entrySet().stream()
                .flatMap(named -> order
                        .concurrentAmong(named.getValue(), allowed)
                        .map(pair ->
                                pair.get(0) + " and " + pair.get(1) + " are concurrent, and share " + named.getKey())
                        .stream())
                .findFirst();
    }

    /** {@code allowed} is transitive, so of the successors that share a member only neighbours by size are compared. */
    private Optional<String> rivalSuccessors(BiPredicate<InstalledView, InstalledView> allowed) {
        for (InstalledView view : history.views()) {
            List<InstalledView> bySize = successors.of(view).stream()
                    .sorted(Comparator.comparingInt(next -> next.members().size()))
                    .toList();
            Set<List<InstalledView>> compared = new HashSet<>();
            for (List<InstalledView> rivals :
                    byMember(bySize.size() < 2 ? List.of() : bySize).values()) {
                for (int i = 1; i < rivals.size(); i++) {
                    InstalledView v = rivals.get(i - 1);
                    InstalledView w = rivals.get(i);
                    if (compared.add(List.of(v, w)) && !allowed.test(v, w)) {
                        return Optional.of(view.name() + " is followed by both " + v + " and " + w);
                    }
                }
            }
        }
        return Optional.empty();
    }

    private Stream<InstalledView> missed(Timeline process) {
        return naming.getOrDefault(process, List.of()).stream().filter(view -> !process.delivered.containsKey(view));
    }

    private static boolean areNested(InstalledView v, InstalledView w) {
        int difference = v.members().size() - w.members().size();
        return difference > 0 ? areNested(w, v) : difference < 0 && w.members().containsAll(v.members());
    }

    private static Map<Timeline, List<InstalledView>> byMember(Collection<InstalledView> views) {
        Map<Timeline, List<InstalledView>> naming = new LinkedHashMap<>();
        for (InstalledView view : views) {
            view.members()
                    .forEach(member -> naming.computeIfAbsent(member, unused -> new ArrayList<>())
                            .add(view));
        }
        return naming;
    }
}
