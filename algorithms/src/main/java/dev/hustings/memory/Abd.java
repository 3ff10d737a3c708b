package dev.hustings.memory;

import dev.hustings.layers.IntSet;
import dev.hustings.protocol.Effects;
import dev.hustings.topology.Port;
import java.util.List;

/**
 * A client of the atomic registers of Attiya, Bar-Noy and Dolev (1995). It writes its own register, or reads all of
 * them in one batch. Any two majorities meet, so a read finds every write that has finished.
 *
 * @param tag numbers its requests, so that late replies are known
 * @param known the latest write of each register that it has heard of; after a read, the result
 * @param common the earliest write of each register among the replies to a read
 */
record Abd(long tag, Abd.Phase phase, IntSet replied, List<Register> known, List<Register> common) {
    enum Phase {
        IDLE,
        WRITING,
        READING,
        WRITING_BACK,
        WATCHING
    }

    static Abd idle(int cells) {
        return new Abd(0, Phase.IDLE, IntSet.EMPTY, Register.blank(cells), List.of());
    }

    Abd write(Register register, Effects<Object, ?> effects) {
        List<Register> latest = Register.latest(known, List.of(register));
        return knowing(latest).ask(Phase.WRITING, new Replica.Write(tag + 1, register), effects);
    }

    Abd read(Effects<Object, ?> effects) {
        return ask(Phase.READING, new Replica.Read(tag + 1), effects);
    }

    /** Waits until some replica has news for a process in this state, and then reads. */
    Abd readAfterNews(Object waiting, Effects<Object, ?> effects) {
        return ask(Phase.WATCHING, new Replica.Watch(tag + 1, Register.seqs(known), waiting), effects);
    }

    boolean expects(Replica.Reply reply) {
        return reply.tag() == tag && phase != Phase.IDLE;
    }

    /** Takes a reply that it {@link #expects}. The operation is over when the phase is idle. */
    Abd hear(Port replica, Replica.Reply reply, int majority, Effects<Object, ?> effects) {
        List<Register> latest = Register.latest(known, reply.registers());
        if (phase == Phase.WATCHING) {
            // The news may be a crashed writer's, at this replica alone. Keeping it makes the read spread it.
            return knowing(latest).read(effects);
        }
        var heard = new Abd(tag, phase, replied.with(replica.index()), latest, earliest(reply.registers()));
        if (heard.replied.size() < majority) {
            return heard;
        }
        return phase == Phase.READING ? heard.writeBack(effects) : heard.done();
    }

    /** What a read returns must be at a majority first, or a later read could return something older. */
    private Abd writeBack(Effects<Object, ?> effects) {
        List<Register> scarce = Register.since(common, known, 1);
        return scarce.isEmpty() ? done() : ask(Phase.WRITING_BACK, new Replica.WriteBack(tag + 1, scarce), effects);
    }

    private List<Register> earliest(List<Register> read) {
        return common.isEmpty() ? read : Register.earliest(common, read);
    }

    private Abd knowing(List<Register> latest) {
        return new Abd(tag, phase, replied, latest, common);
    }

    private Abd ask(Phase next, Object request, Effects<Object, ?> effects) {
        effects.sendToAll(request);
        return new Abd(tag + 1, next, IntSet.EMPTY, known, List.of());
    }

    private Abd done() {
        return new Abd(tag, Phase.IDLE, IntSet.EMPTY, known, List.of());
    }
}
