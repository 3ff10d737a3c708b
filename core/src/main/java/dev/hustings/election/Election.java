package dev.hustings.election;

import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Problem;
import dev.hustings.topology.Components;
import java.util.Optional;
import java.util.stream.IntStream;

/** The election problem, in the forms that differ in what dead links excuse. */
public enum Election implements Problem<Leader, ElectionResult> {
    /** One leader, known to every processor. */
    ONE_LEADER,
    /** One leader, known to every processor that dead links have not cut off from it. */
    ONE_LEADER_WHERE_REACHABLE,
    /** One leader in each component that has an initiator, known to all of that component. */
    LEADER_PER_COMPONENT;

    /** The property that two leaders break. */
    public static final String UNIQUENESS = "one leader";

    /** The property that a leader who is nobody, or is in another component, breaks. */
    public static final String VALIDITY = "the leader is a member";

    @Override
    public Judge<Leader, ElectionResult> judge(Lineup lineup) {
        return new ElectionJudge(this, lineup);
    }

    @Override
    public Optional<String> obstacleIn(Lineup lineup) {
        if (this != ONE_LEADER_WHERE_REACHABLE
                || lineup.deadLinks().isEmpty()
                || lineup.initiators().count() == lineup.size()) {
            return Optional.empty();
        }
        Components parts = lineup.components();
        int[] sizes = new int[parts.count()];
        IntStream.range(0, lineup.size()).forEach(position -> sizes[parts.of(position)]++);
        return lineup.initiators().anyMatch(position -> 2L * sizes[parts.of(position)] > lineup.size())
                ? Optional.empty()
                : Optional.of("an initiator must be able to reach most processors, but dead links cut every one off");
    }

    @Override
    public boolean ignoresOutputOrder() {
        return true;
    }

    @Override
    public String goal() {
        return "learn the leader";
    }
}
