package dev.hustings.election;

import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Violation;
import dev.hustings.topology.Components;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Judges an election. A constituency is a set of processors that must agree: everyone, or one component. */
final class ElectionJudge implements Judge<Leader, ElectionResult> {
    private static final int NOBODY = -1;

    /** The first output in a constituency, with the positions of its author and of the leader it names. */
    private record Choice(long id, int author, int leader) {}

    private final Election form;
    private final Lineup lineup;
    private final @Nullable Components components;
    private final @Nullable Choice[] choices;
    private final SortedSet<Long> leaders = new TreeSet<>();
    private final BitSet informed;
    private @Nullable Map<Long, Integer> positionsById;

    ElectionJudge(Election form, Lineup lineup) {
        this.form = form;
        this.lineup = lineup;
        this.components = form == Election.ONE_LEADER ? null : lineup.components();
        this.choices = new Choice[components != null && form == Election.LEADER_PER_COMPONENT ? components.count() : 1];
        this.informed = new BitSet(lineup.size());
    }

    @Override
    public Optional<Violation> observe(int position, Leader output) {
        informed.set(position);
        int constituency = constituencyOf(position);
        Choice first = choices[constituency];
        if (first != null && first.id() == output.id()) {
            return Optional.empty();
        }
        leaders.add(output.id());
        if (first != null) {
            return Optional.of(new Violation(
                    Election.UNIQUENESS,
                    "two leaders, " + first.id() + " according to " + lineup.describe(first.author()) + " and "
                            + output.id() + " according to " + lineup.describe(position)));
        }
        int leader = positionOf(output.id());
        choices[constituency] = new Choice(output.id(), position, leader);
        if (leader == NOBODY || constituencyOf(leader) != constituency) {
            return Optional.of(new Violation(
                    Election.VALIDITY,
                    lineup.describe(position) + " takes " + output.id() + " for its leader, but can reach no such id"));
        }
        return Optional.empty();
    }

    @Override
    public IntStream waiting(IntPredicate crashed) {
        return undecided().filter(mustLearn()).filter(position -> leaders.isEmpty() || !crashed.test(position));
    }

    @Override
    public ElectionResult result() {
        List<String> cutOff = undecided()
                .filter(mustLearn().negate())
                .mapToObj(lineup.topology()::name)
                .toList();
        Map<Long, String> seats = new HashMap<>();
        for (Choice choice : choices) {
            if (choice != null && choice.leader() != NOBODY) {
                seats.put(choice.id(), lineup.topology().display(choice.leader()));
            }
        }
        return new ElectionResult(List.copyOf(leaders), seats, informed.cardinality(), lineup.size(), cutOff);
    }

    private IntStream undecided() {
        return IntStream.iterate(
                informed.nextClearBit(0),
                position -> position < lineup.size(),
                last -> informed.nextClearBit(last + 1));
    }

    private IntPredicate mustLearn() {
        Components parts = components;
        if (parts == null) {
            return position -> true;
        }
        if (form == Election.LEADER_PER_COMPONENT) {
            BitSet woken = new BitSet();
            lineup.initiators().map(parts::of).forEach(woken::set);
            return position -> woken.get(parts.of(position));
        }
        Choice choice = choices[0];
        return position ->
                choice == null || choice.leader() == NOBODY || parts.of(position) == parts.of(choice.leader());
    }

    private int constituencyOf(int position) {
        return components == null || choices.length == 1 ? 0 : components.of(position);
    }

    private int positionOf(long id) {
        // One constituency needs one look-up, which a scan serves without an index of millions of ids.
        if (choices.length == 1) {
            for (int position = 0; position < lineup.size(); position++) {
                if (lineup.id(position) == id) {
                    return position;
                }
            }
            return NOBODY;
        }
        if (positionsById == null) {
            positionsById = IntStream.range(0, lineup.size()).boxed().collect(Collectors.toMap(lineup::id, p -> p));
        }
        return positionsById.getOrDefault(id, NOBODY);
    }
}
