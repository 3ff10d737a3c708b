package dev.hustings.memory;

import dev.hustings.protocol.Effects;
import dev.hustings.topology.Port;
import java.util.List;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/**
 * One copy of all the ABD registers. It keeps the latest write of each, and answers a request with the request's tag.
 *
 * @param watchers the clients that wait for a later write than they know of
 */
record Replica(List<Register> registers, PSortedMap<Integer, Replica.Watch> watchers) {
    record Write(long tag, Register register) implements Writing {
        @Override
        public Object state() {
            return register.state().orElseThrow();
        }
    }

    record WriteBack(long tag, List<Register> registers) {}

    record Read(long tag) {}

    /** A read that is answered only when a register is past these, and concerns a process in this state. */
    record Watch(long tag, List<Long> seqs, Object waiting) {
        boolean isMetBy(List<Register> registers, Interest interest) {
            return registers.stream()
                    .anyMatch(register -> register.isAfter(seqs)
                            && interest.concerns(waiting, register.state().orElseThrow()));
        }
    }

    /** The answer to a request. That to a write holds no registers. */
    record Reply(long tag, List<Register> registers) {}

    static Replica blank(int cells) {
        return new Replica(Register.blank(cells), TreePMap.empty());
    }

    Replica serve(Port client, Object request, Interest interest, Effects<Object, ?> effects) {
        if (request instanceof Watch watch && !watch.isMetBy(registers, interest)) {
            return new Replica(registers, watchers.plus(client.index(), watch));
        }
        // A client that asks for something else has been woken by another replica.
        var rest = new Replica(registers, watchers.minus(client.index()));
        if (request instanceof Write write) {
            return rest.store(client, write.tag(), List.of(write.register()), interest, effects);
        }
        if (request instanceof WriteBack back) {
            return rest.store(client, back.tag(), back.registers(), interest, effects);
        }
        effects.send(client, new Reply(request instanceof Read read ? read.tag() : ((Watch) request).tag(), registers));
        return rest;
    }

    private Replica store(Port client, long tag, List<Register> news, Interest interest, Effects<Object, ?> effects) {
        List<Register> latest = Register.latest(registers, news);
        effects.send(client, new Reply(tag, List.of()));
        PSortedMap<Integer, Watch> still = watchers;
        int audience = 0;
        for (Register register : news) {
            audience = Math.max(audience, interest.audience(register.state().orElseThrow()));
        }
        for (var watcher : watchers.headMap(audience).entrySet()) {
            if (watcher.getValue().isMetBy(news, interest)) {
                effects.send(
                        Port.of(watcher.getKey()), new Reply(watcher.getValue().tag(), latest));
                still = still.minus(watcher.getKey());
            }
        }
        return new Replica(latest, still);
    }
}
