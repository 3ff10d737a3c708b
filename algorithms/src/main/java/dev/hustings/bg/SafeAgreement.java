package dev.hustings.bg;

import dev.hustings.layers.IntSet;
import dev.hustings.memory.Code;
import dev.hustings.memory.View;
import java.util.Optional;

/**
 * The agreement protocol of Borowsky and Gafni (Gafni 2009, section 2.2). A process writes its proposal, and then whose
 * proposals it has seen. Between the two writes it is <em>in the doorway</em>. All outputs are the same proposal, and
 * only a process in the doorway can keep the others waiting.
 */
public final class SafeAgreement<V> implements Code<V, SafeAgreement.Entry<V>, V> {
    /** A process's cell. In the doorway {@code seen} is empty, and afterwards it holds at least the process itself. */
    public record Entry<V>(V proposal, IntSet seen, Optional<V> agreed) {
        public boolean isInDoorway() {
            return seen.isEmpty();
        }
    }

    @Override
    public Entry<V> start(int process, V proposal) {
        return enter(proposal);
    }

    @Override
    public Entry<V> next(Entry<V> me, View<Entry<V>> view) {
        return step(me, view);
    }

    @Override
    public Optional<V> output(Entry<V> me) {
        return me.agreed();
    }

    static <V> Entry<V> enter(V proposal) {
        return new Entry<>(proposal, IntSet.EMPTY, Optional.empty());
    }

    static <V> Entry<V> step(Entry<V> me, View<Entry<V>> view) {
        if (me.isInDoorway()) {
            return new Entry<>(me.proposal(), view.writers(), Optional.empty());
        }
        // The sets are snapshots, so they nest: if all of some set are past the doorway, so are all of the smallest.
        IntSet smallest = me.seen();
        for (Entry<V> other : view.written()) {
            if (!other.isInDoorway() && other.seen().size() < smallest.size()) {
                smallest = other.seen();
            }
        }
        if (smallest.stream().anyMatch(member -> view.cell(member).orElseThrow().isInDoorway())) {
            return me;
        }
        // The paper returns the lowest name in the set. A simulation needs that process's proposal.
        V agreed = view.cell(smallest.first()).orElseThrow().proposal();
        return new Entry<>(me.proposal(), me.seen(), Optional.of(agreed));
    }
}
