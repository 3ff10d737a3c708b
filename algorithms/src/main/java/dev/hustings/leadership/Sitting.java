package dev.hustings.leadership;

import dev.hustings.consensus.Ballot;
import dev.hustings.consensus.Instance;
import dev.hustings.consensus.Mutation;
import dev.hustings.layers.IntSet;
import dev.hustings.layers.Seats;
import dev.hustings.protocol.Effects;
import java.util.List;
import java.util.stream.IntStream;

/** One step of the consensus on the amendment to a voter's charter. The first coordinator changes with each epoch. */
final class Sitting implements Instance.Host<Amendment> {
    private final Seats seats;
    private final Charter charter;
    private final IntSet deserted;
    private final Effects<Message, Notice> effects;
    private final Edition edition;
    private Archive archive;

    Sitting(Archive archive, IntSet deserted, Effects<Message, Notice> effects) {
        this.seats = Seats.of(effects.self());
        this.charter = archive.charter();
        this.edition = archive.edition();
        this.archive = archive;
        this.deserted = deserted;
        this.effects = effects;
    }

    /** With the votes of this step, or with the next charter if it has decided. */
    Archive archive() {
        return archive;
    }

    Instance<Amendment> resume(Ballot<Amendment> saved) {
        return Instance.recover(members(), seats.me(), saved, Mutation.early(), this);
    }

    Instance<Amendment> join(Amendment estimate) {
        return Instance.propose(members(), seats.me(), estimate, Mutation.early(), this);
    }

    /** Only the coordinator speaks first in a round, so anyone else must rouse it. */
    Instance<Amendment> open(Amendment estimate) {
        Instance<Amendment> instance = join(estimate);
        return instance.vote().voters().isEmpty() ? instance.tick(this) : instance;
    }

    /** A voter that hears only the decision passes it on, so that it gets everywhere ahead of the next motion. */
    void learn(int from, Ballot.Decide<Amendment> decision) {
        save(decision);
        members().stream().filter(to -> to != from && to != seats.me()).forEach(to -> send(to, decision));
    }

    @Override
    public void send(int member, Ballot<Amendment> ballot) {
        effects.send(seats.port(member), new Message.Motion(archive.store(), edition, ballot));
    }

    @Override
    public void save(Ballot<Amendment> ballot) {
        Memory changed = ballot instanceof Ballot.Decide<Amendment>
                ? archive.memory().adopting(charter.amended(ballot.value()))
                : archive.memory().voting(ballot);
        archive = archive.saving(changed, effects);
    }

    @Override
    public boolean suspects(int member) {
        return deserted.contains(member);
    }

    @Override
    public int choose(int bound) {
        return effects.choose(bound);
    }

    private List<Integer> members() {
        return IntStream.range(0, seats.size())
                .mapToObj(rank -> Math.floorMod(charter.epoch() + rank, seats.size()))
                .toList();
    }
}
