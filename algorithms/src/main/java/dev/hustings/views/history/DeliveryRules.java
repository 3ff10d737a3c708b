package dev.hustings.views.history;

import dev.hustings.views.history.GroupHistory.InstalledView;
import dev.hustings.views.history.GroupHistory.Timeline;
import dev.hustings.views.history.Successors.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The properties of message delivery. Each method describes the first breach that it finds. */
final class DeliveryRules {
    /** A run of one sender's messages that a process delivered in a view. */
    private record Delivery(Timeline process, InstalledView view, Ranges.Run run) {}

    private final GroupHistory history;

    DeliveryRules(GroupHistory history) {
        this.history = history;
    }

    /** Among all processes that both views name. */
    Optional<String> intersection(Set<Step> steps) {
        for (Step step : steps) {
            Set<Timeline> old = step.from().members();
            Set<Timeline> next = step.to().members();
            List<Timeline> named = (old.size() < next.size() ? old : next)
                    .stream()
                            .filter(process -> old.contains(process) && next.contains(process))
                            .toList();
            for (int i = 1; i < named.size(); i++) {
                Optional<String> difference = difference(step, named.get(0), named.get(i));
                if (difference.isPresent()) {
                    return difference;
                }
            }
        }
        return Optional.empty();
    }

    /** Among the processes that went from the one view to the other. */
    Optional<String> intersectionOfSurvivors() {
        Map<Step, Timeline> pioneers = new HashMap<>();
        for (Timeline process : history.processes()) {
            for (int i = 1; i < process.installed.size(); i++) {
                var step = new Step(process.installed.get(i - 1), process.installed.get(i));
                Timeline pioneer = pioneers.putIfAbsent(step, process);
                Optional<String> difference = pioneer == null ? Optional.empty() : difference(step, pioneer, process);
                if (difference.isPresent()) {
                    return difference;
                }
            }
        }
        return Optional.empty();
    }

    Optional<String> uniqueness() {
        return inTwoViews(history.processes());
    }

    /** The half of Integrity that a run can break before it is finished. */
    Optional<String> noRepeatOrInvention() {
        return history.processes().stream()
                .flatMap(process -> Optional.ofNullable(process.wrongDelivery)
                        .or(() -> invention(process))
                        .or(() -> deliversInSeveralViews(process) ? inTwoViews(List.of(process)) : Optional.empty())
                        .stream())
                .findFirst();
    }

    Optional<String> selfDelivery(Predicate<Timeline> crashed) {
        for (Timeline process : history.processes()) {
            long next = 1;
            List<Ranges.Run> own = process.delivered.values().stream()
                    .flatMap(bySender -> Stream.ofNullable(bySender.get(process)))
                    .flatMap(numbers -> numbers.runs().stream())
                    .sorted(Comparator.comparingLong(Ranges.Run::first))
                    .toList();
            for (Ranges.Run run : own) {
                next = run.first() <= next ? Math.max(next, run.last() + 1) : next;
            }
            if (next <= process.multicasts && !process.left && !crashed.test(process)) {
                return Optional.of(process + " multicasts " + process.message(next) + " and never delivers it");
            }
        }
        return Optional.empty();
    }

    private static boolean deliversInSeveralViews(Timeline process) {
        return process.delivered.values().stream()
                        .filter(bySender -> !bySender.isEmpty())
                        .count()
                > 1;
    }

    private static Optional<String> invention(Timeline process) {
        return process.delivered.values().stream()
                .flatMap(bySender -> bySender.entrySet().stream())
                .filter(numbers -> numbers.getValue().last() > numbers.getKey().multicasts)
                .map(numbers -> process + " delivers "
                        + numbers.getKey().message(numbers.getValue().last()) + ", which nobody multicasts")
                .findFirst();
    }

    private static Optional<String> inTwoViews(Collection<Timeline> processes) {
        for (var bySender : deliveries(processes).entrySet()) {
            Delivery furthest = bySender.getValue().get(0);
            for (Delivery next : bySender.getValue()) {
                if (next.run().first() <= furthest.run().last() && !next.view().equals(furthest.view())) {
                    return Optional.of(bySender.getKey().message(next.run().first()) + " is delivered by "
                            + furthest.process() + " in " + furthest.view().name() + " and by " + next.process()
                            + " in " + next.view().name());
                }
                furthest = next.run().last() > furthest.run().last() ? next : furthest;
            }
        }
        return Optional.empty();
    }

    /** By sender, and in order of their first numbers. */
    private static Map<Timeline, List<Delivery>> deliveries(Collection<Timeline> processes) {
        Map<Timeline, List<Delivery>> all = new LinkedHashMap<>();
        for (Timeline process : processes) {
            process.delivered.forEach((view, bySender) -> bySender.forEach((sender, numbers) -> {
                List<Delivery> ofSender = all.computeIfAbsent(sender, unused -> new ArrayList<>());
                numbers.runs().forEach(run -> ofSender.add(new Delivery(process, view, run)));
            }));
        }
        all.values()
                .forEach(ofSender -> ofSender.sort(
                        Comparator.comparingLong(delivery -> delivery.run().first())));
        return all;
    }

    private static Optional<String> difference(Step step, Timeline p, Timeline q) {
        return surplus(step, p, q).or(() -> surplus(step, q, p));
    }

    private static Optional<String> surplus(Step step, Timeline p, Timeline q) {
        Map<Timeline, Ranges> other = q.deliveredIn(step.from());
        for (var numbers : p.deliveredIn(step.from()).entrySet()) {
            OptionalLong missing = numbers.getValue().firstNotIn(other.get(numbers.getKey()));
            if (missing.isPresent()) {
                return Optional.of(
                        "between " + step.from().name() + " and " + step.to().name() + ", " + p + " delivers "
                                + numbers.getKey().message(missing.getAsLong()) + " and " + q + " does not");
            }
        }
        return Optional.empty();
    }
}
