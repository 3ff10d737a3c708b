package dev.hustings.chordal;

import dev.hustings.chordal.MembershipResult.Component;
import dev.hustings.election.Election;
import dev.hustings.election.ElectionResult;
import dev.hustings.election.Leader;
import dev.hustings.input.Text;
import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Violation;
import dev.hustings.topology.Components;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Leaves leaders to the election's judge, and holds each processor's members against its true component. */
final class MembershipJudge implements Judge<Membership, MembershipResult> {
    private final Lineup lineup;
    private final Judge<Leader, ElectionResult> election;
    private final Components components;
    private final int[] sizes;
    /** For each component, members that were found to be right. Equal ones then need no second look. */
    private final @Nullable Members[] verified;

    private final SortedMap<Long, Component> byLeader = new TreeMap<>();
    private boolean foundWrongMembers;

    MembershipJudge(Lineup lineup) {
        this.lineup = lineup;
        this.election = Election.LEADER_PER_COMPONENT.judge(lineup);
        this.components = lineup.components();
        this.sizes = new int[components.count()];
        this.verified = new Members[components.count()];
        for (int position = 0; position < lineup.size(); position++) {
            sizes[components.of(position)]++;
        }
    }

    @Override
    public Optional<Violation> observe(int position, Membership output) {
        Optional<Violation> broken = election.observe(position, new Leader(output.leader()));
        Members members = output.members().seenFrom(-position);
        byLeader.putIfAbsent(output.leader(), new Component(output.leader(), members));
        return broken.or(() -> judgeMembers(position, members));
    }

    @Override
    public IntStream waiting(IntPredicate crashed) {
        return election.waiting(crashed);
    }

    @Override
    public MembershipResult result() {
        return new MembershipResult(election.result(), List.copyOf(byLeader.values()), lineup.topology());
    }

    private Optional<Violation> judgeMembers(int position, Members members) {
        int component = components.of(position);
        // Describing a mistake takes O(n), and a whole component may repeat it.
        if (foundWrongMembers || members.equals(verified[component])) {
            return Optional.empty();
        }
        if (members.ringSize() == lineup.size()
                && members.count() == sizes[component]
                && members.offsets()
                                .filter(member -> components.of(member) == component)
                                .count()
                        == members.count()) {
            verified[component] = members;
            return Optional.empty();
        }
        foundWrongMembers = true;
        List<Integer> truth = IntStream.range(0, lineup.size())
                .filter(other -> components.of(other) == component)
                .boxed()
                .toList();
        return Optional.of(new Violation(
                MembershipElection.TRUE_MEMBERS,
                lineup.describe(position) + " takes " + MembershipResult.describe(members, lineup.topology())
                        + " for the members, but its component is " + Text.some(truth, lineup.topology()::name)));
    }
}
