package dev.hustings.consensus;

import dev.hustings.layers.IntSet;
import dev.hustings.layers.Stubborn;
import java.util.BitSet;

/** A member's stubborn channels as its mutation sees them, during one step. They all buffer its latest ballot. */
final class Outlet<V> implements Mutation.Channels {
    private final Instance<V> member;
    private final Instance.Host<V> host;
    private final Stubborn<Ballot<V>> channels;
    private final BitSet told = new BitSet();

    Outlet(Instance<V> member, Instance.Host<V> host) {
        this.member = member;
        this.host = host;
        this.channels = Stubborn.toAll(
                member.decision().<Ballot<V>>map(Ballot.Decide::new).orElse(member.vote()));
    }

    @Override
    public int size() {
        return member.members().size();
    }

    @Override
    public int me() {
        return member.rank();
    }

    @Override
    public int round() {
        return member.vote().round();
    }

    @Override
    public int phase() {
        return member.vote().phase();
    }

    @Override
    public boolean suspects(int rank) {
        return host.suspects(member.members().get(rank));
    }

    @Override
    public int choose(int bound) {
        return host.choose(bound);
    }

    @Override
    public void transmit(int rank) {
        int destination = member.members().get(rank);
        if (rank != me() && !member.told().contains(destination) && !told.get(destination)) {
            told.set(destination);
            channels.transmit(destination, (ballot, to) -> host.send(to, ballot));
        }
    }

    /** Those who have the decision now, if the ballot was one. */
    IntSet told() {
        return member.told().union(new IntSet(told.toLongArray()));
    }
}
