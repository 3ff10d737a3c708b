package dev.hustings.views.history;

import dev.hustings.problem.Violation;
import dev.hustings.views.history.GroupHistory.Timeline;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Judges a history as it stands. The judge of every engine and the {@code audit} command both come here. */
public final class Audit {
    private final boolean finished;
    private final Predicate<Timeline> crashed;
    private final ViewRules views;
    private final DeliveryRules deliveries;

    private Audit(GroupHistory history, boolean finished, Set<Timeline> excused) {
        this.finished = finished;
        this.crashed = process -> process.crashed || excused.contains(process);
        this.views = new ViewRules(history, crashed);
        this.deliveries = new DeliveryRules(history);
    }

    /** For a run in which nothing is left to happen. */
    public static Audit ofFinished(GroupHistory history) {
        return ofFinished(history, Set.of());
    }

    /** For a finished run, taking the {@code excused} processes to have crashed after their last events. */
    public static Audit ofFinished(GroupHistory history, Set<Timeline> excused) {
        return new Audit(history, true, excused);
    }

    /** For a run that may go on. It reports only what no later event can mend. */
    public static Audit ofPrefix(GroupHistory history) {
        return new Audit(history, false, Set.of());
    }

    /** Those of the properties that are broken, in the paper's order, each with one witness. */
    public List<Violation> violations(Set<Property> properties) {
        return properties.stream()
                .sorted()
                .filter(property -> finished || !property.needsFinishedRun())
                .flatMap(property -> breach(property).map(how -> new Violation(property.label(), how)).stream())
                .toList();
    }

    /** Internal: the first violation of a finished run whose {@link #ofPrefix prefix} is known to have none. */
    public Optional<Violation> lateViolation(Set<Property> properties) {
        return properties.stream()
                .sorted()
                .flatMap(property -> lateBreach(property).map(how -> new Violation(property.label(), how)).stream())
                .findFirst();
    }

    private Optional<String> lateBreach(Property property) {
        if (property == Property.INTEGRITY) {
            return deliveries.selfDelivery(crashed);
        }
        return property.needsFinishedRun() ? breach(property) : Optional.empty();
    }

    private Optional<String> breach(Property property) {
        return switch (property) {
            case PARTIAL_ORDER -> views.partialOrder();
            case SELF_INCLUSION -> views.selfInclusion();
            case INTERSECTION -> deliveries.intersection(views.steps());
            case INTERSECTION_OF_SURVIVORS -> deliveries.intersectionOfSurvivors();
            case UNIQUENESS -> deliveries.uniqueness();
            case INTEGRITY ->
                deliveries
                        .noRepeatOrInvention()
                        .or(() -> finished ? deliveries.selfDelivery(crashed) : Optional.empty());
            case DISJOINT_CONCURRENT_VIEWS -> views.disjointConcurrentViews();
            case DISJOINT_DESPITE_CRASHES -> views.disjointConcurrentViewsDespiteCrashes();
            case CLOSURE_OF_INSTALLATION -> views.closureOfInstallation();
            case SEPARATION_OF_PATHS -> views.separationOfPaths();
            case PROCESS_AGREEMENT -> views.equalOrDisjointSuccessors();
            case NESTED_CONCURRENT_VIEWS -> views.nestedConcurrentViews();
            case NESTED_SUCCESSORS -> views.nestedSuccessors();
        };
    }
}
