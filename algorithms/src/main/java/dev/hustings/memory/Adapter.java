package dev.hustings.memory;

import static java.util.Objects.requireNonNull;

import dev.hustings.decision.Stance;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import java.util.Optional;

/**
 * Runs a program by passing messages: each process loops over write, snapshot and next state, and each position past
 * the processes serves the memory. Needs {@link dev.hustings.protocol.Grant#POSITION}.
 */
final class Adapter<I, C, R> implements Protocol<Adapter.Role<C, R>, Object, Object> {
    sealed interface Role<C, R> {}

    record Running<C, R>(Object state, C client) implements Role<C, R> {}

    record Serving<C, R>(R server) implements Role<C, R> {}

    /** A process that has its output, or that takes no part. */
    record Stopped<C, R>() implements Role<C, R> {}

    /** Wakes a process that is no initiator. */
    record Join() {}

    private final Program<I, ?> program;
    private final Code<I, Object, ?> code;
    private final Memory<C, R> memory;
    private final int processes;

    @SuppressWarnings("unchecked") // The code is given only the states that it made.
    Adapter(Program<I, ?> program, Memory<C, R> memory, int processes) {
        this.program = program;
        this.code = (Code<I, Object, ?>) program.code();
        this.memory = memory;
        this.processes = processes;
    }

    @Override
    public Role<C, R> start(Self self, Effects<Object, Object> effects) {
        int position = self.position();
        if (position >= processes) {
            // To the others, a process that never starts has crashed, and they may be counting on all but t.
            if (!program.isWaitFree()) {
                effects.sendToAll(new Join());
            }
            return new Serving<>(memory.server(program.cells()));
        }
        I input = program.inputs().get(position);
        if (input == null) {
            return new Stopped<>();
        }
        effects.output(new Stance.Proposed(input));
        return write(code.start(position, input), memory.client(position, program.cells()), effects);
    }

    @Override
    public Role<C, R> receive(Role<C, R> role, Port from, Object message, Effects<Object, Object> effects) {
        if (role instanceof Serving<C, R> serving) {
            return new Serving<>(memory.serve(serving.server(), from, message, effects));
        }
        if (!(role instanceof Running<C, R> running) || message instanceof Join) {
            return role;
        }
        Memory.Progress<C> progress = memory.hear(running.client(), from, message, effects);
        if (progress instanceof Memory.Wrote<C> wrote) {
            return afterWrite(running.state(), wrote.client(), effects);
        }
        if (progress instanceof Memory.Saw<C> saw) {
            return afterSnapshot(running.state(), saw.view(), saw.client(), effects);
        }
        return new Running<>(running.state(), ((Memory.Underway<C>) progress).client());
    }

    @Override
    public boolean isFinished(Role<C, R> role) {
        return role instanceof Stopped;
    }

    private Role<C, R> write(Object state, C client, Effects<Object, Object> effects) {
        return new Running<>(state, memory.write(client, requireNonNull(state, "a code must return a state"), effects));
    }

    private Role<C, R> afterWrite(Object state, C client, Effects<Object, Object> effects) {
        Optional<?> output = code.output(state);
        if (output.isEmpty()) {
            return new Running<>(state, memory.snapshot(client, effects));
        }
        effects.output(new Stance.Decided(output.get()));
        return new Stopped<>();
    }

    private Role<C, R> afterSnapshot(Object state, View<Object> view, C client, Effects<Object, Object> effects) {
        Object next = code.next(state, view);
        if (!state.equals(next)) {
            return write(next, client, effects);
        }
        if (program.isWaitFree()) {
            effects.output(new ProgramTask.Waits());
        }
        return new Running<>(state, memory.snapshotAfter(client, view, effects));
    }
}
