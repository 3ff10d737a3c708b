package dev.hustings.memory;

import dev.hustings.layers.IntSet;
import dev.hustings.protocol.Effects;
import dev.hustings.topology.Port;
import java.util.BitSet;
import java.util.List;

/**
 * One server holds every cell, and may not crash. A write and the snapshot after it are separate requests, so that
 * other processes' steps can fall between them.
 */
record SingleMemory(Interest interest) implements Memory<Port, SingleMemory.Cells> {
    record Cells(View<Object> view, IntSet waiting) {}

    record Write(Object state) implements Writing {}

    record Written() {}

    /** Is answered with a {@link View}. */
    record Snapshot() {}

    /** Is answered with a {@link View}, as soon as there is news since the last. */
    record Await(View<Object> last) {}

    @Override
    public List<String> servers() {
        return List.of("memory");
    }

    @Override
    public int spareServers() {
        return 0;
    }

    @Override
    public Port client(int process, int cells) {
        return Port.of(0);
    }

    @Override
    public Port write(Port memory, Object state, Effects<Object, ?> effects) {
        effects.send(memory, new Write(state));
        return memory;
    }

    @Override
    public Port snapshot(Port memory, Effects<Object, ?> effects) {
        effects.send(memory, new Snapshot());
        return memory;
    }

    @Override
    public Port snapshotAfter(Port memory, View<Object> last, Effects<Object, ?> effects) {
        effects.send(memory, new Await(last));
        return memory;
    }

    @Override
    @SuppressWarnings("unchecked") // A view is immutable, so one of anything is one of objects.
    public Progress<Port> hear(Port memory, Port server, Object message, Effects<Object, ?> effects) {
        return message instanceof Written ? new Wrote<>(memory) : new Saw<>(memory, (View<Object>) message);
    }

    @Override
    public Cells server(int cells) {
        return new Cells(View.blank(cells), IntSet.EMPTY);
    }

    @Override
    public Cells serve(Cells cells, Port client, Object message, Effects<Object, ?> effects) {
        if (message instanceof Write write) {
            View<Object> changed = cells.view().with(client.index(), write.state());
            effects.send(client, new Written());
            return new Cells(changed, wake(cells.waiting(), write.state(), changed, effects));
        }
        if (message instanceof Await await && !interest.hasNews(client.index(), await.last(), cells.view())) {
            return new Cells(cells.view(), cells.waiting().with(client.index()));
        }
        effects.send(client, cells.view());
        return cells;
    }

    /** Answers those whom a write concerns, and returns the others. */
    private IntSet wake(IntSet waiting, Object written, View<Object> view, Effects<Object, ?> effects) {
        int audience = interest.audience(written);
        if (waiting.isEmpty() || waiting.first() >= audience) {
            return waiting;
        }
        BitSet still = BitSet.valueOf(waiting.words());
        for (int waiter = still.nextSetBit(0);
                waiter >= 0 && waiter < audience;
                waiter = still.nextSetBit(waiter + 1)) {
            if (interest.concerns(view.cell(waiter).orElseThrow(), written)) {
                effects.send(Port.of(waiter), view);
                still.clear(waiter);
            }
        }
        return new IntSet(still.toLongArray());
    }
}
