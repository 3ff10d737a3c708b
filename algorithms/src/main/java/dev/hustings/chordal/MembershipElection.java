package dev.hustings.chordal;

import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Problem;

/**
 * {@link dev.hustings.election.Election#LEADER_PER_COMPONENT}, in which each processor must also learn exactly who is in its component, and so
 * whether the network is partitioned.
 */
public enum MembershipElection implements Problem<Membership, MembershipResult> {
    PER_COMPONENT;

    /** The property that a processor breaks by naming members other than those of its component. */
    public static final String TRUE_MEMBERS = "the members are the component";

    @Override
    public Judge<Membership, MembershipResult> judge(Lineup lineup) {
        return new MembershipJudge(lineup);
    }

    @Override
    public boolean ignoresOutputOrder() {
        return true;
    }

    @Override
    public String goal() {
        return "learn the leader and the members";
    }
}
