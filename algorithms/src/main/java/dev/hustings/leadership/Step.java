package dev.hustings.leadership;

import dev.hustings.consensus.Ballot;
import dev.hustings.consensus.Instance;
import dev.hustings.layers.IntSet;
import dev.hustings.layers.Seats;
import dev.hustings.leadership.Message.Answer;
import dev.hustings.leadership.Message.Beat;
import dev.hustings.leadership.Message.Dissolution;
import dev.hustings.leadership.Message.Farewell;
import dev.hustings.leadership.Message.Hello;
import dev.hustings.leadership.Message.Inquiry;
import dev.hustings.leadership.Message.Motion;
import dev.hustings.leadership.Message.Proclamation;
import dev.hustings.leadership.Message.Recollection;
import dev.hustings.leadership.Message.Standing;
import dev.hustings.leadership.Voter.Alarm;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Timer;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/**
 * One step of a {@link Voter}: it hands the event to the {@link Leasing}, the {@link Registration} or the consensus on the
 * next amendment, and then does whatever has become due.
 */
final class Step {
    private final Timing timing;
    private final Effects<Message, Notice> effects;
    private final Seats seats;
    private final Leasing leasing;
    private final Registration registration;
    private Optional<Instance<Amendment>> instance;
    private Edition amending;

    Step(Timing timing, Voter.State before, Effects<Message, Notice> effects) {
        Archive archive = before.registration().archive();
        this.timing = timing;
        this.effects = effects;
        this.seats = Seats.of(effects.self());
        this.leasing = new Leasing(timing, before.leasing(), archive.memory().promise(), effects);
        this.registration = new Registration(before.registration(), leasing, effects);
        this.instance = before.instance();
        this.amending = archive.edition();
    }

    Voter.State start() {
        if (archive().hasCharter()) {
            registration.announce();
        }
        return timerFired(Alarm.TICK);
    }

    Voter.State timerFired(Timer timer) {
        if (timer == Alarm.TICK) {
            effects.setTimer(Alarm.TICK, timing.heartbeat());
            registration.tick();
            instance.ifPresent(open -> sit(open::tick));
        } else {
            leasing.timerFired(timer);
        }
        if (timer == Alarm.QUARANTINE) {
            registration.outlived(timing.promise());
        }
        return finish(true, timer == Alarm.TICK);
    }

    Voter.State request(Request request) {
        boolean mayAmend = false;
        if (request instanceof Request.Campaign campaign) {
            leasing.campaign(campaign.election());
            mayAmend = registration.mayVote() && !charter().terms().containsKey(campaign.election());
        } else if (request instanceof Request.Resign resign) {
            mayAmend = leasing.resign(resign.election());
        } else if (request instanceof Request.Leave) {
            return leave();
        } else if (request instanceof Request.Dissolve) {
            return dissolve(seats.me());
        } else {
            registration.request(request);
        }
        return finish(mayAmend, false);
    }

    Voter.State receive(int from, Message message, LongSupplier newIdentity) {
        if (message instanceof Proclamation news) {
            registration.proclaimed(news.charter());
        } else if (message instanceof Hello hello) {
            registration.greeted(from, hello);
        } else if (message instanceof Inquiry inquiry) {
            registration.recall(from, inquiry);
        } else if (message instanceof Recollection word) {
            registration.reminded(from, word, newIdentity);
        } else if (message instanceof Dissolution end
                && archive().hasCharter()
                && end.origin() == charter().origin()) {
            return dissolve(from);
        } else if (registration.mayVote()) {
            receiveAsVoter(from, message);
        }
        // Among healthy voters a routine message changes nothing, and the next tick looks anyway.
        return finish(!leasing.suspects().isEmpty(), false);
    }

    private void receiveAsVoter(int from, Message message) {
        if (message instanceof Beat beat && registration.admits(from, beat)) {
            leasing.asked(from, beat, archive());
        } else if (message instanceof Standing standing) {
            leasing.told(from, standing, charter());
        } else if (message instanceof Answer answer) {
            leasing.answered(from, answer, archive());
        } else if (message instanceof Farewell farewell) {
            leasing.released(from, farewell);
        } else if (message instanceof Motion motion
                && motion.edition().equals(archive().edition())
                && charter().seats(from, motion.store())) {
            moved(from, motion);
        }
    }

    private void moved(int from, Motion motion) {
        Ballot<Amendment> ballot = motion.ballot();
        registration.saw(from, motion.store(), Progress.of(motion.edition(), Optional.of(ballot)));
        if (ballot instanceof Ballot.Decide<Amendment> decision) {
            var sitting = new Sitting(archive(), IntSet.EMPTY, effects);
            sitting.learn(from, decision);
            registration.update(sitting.archive());
        } else {
            sit(sitting -> instance.orElseGet(() -> sitting.join(amendment().orElse(ballot.value())))
                    .receive(from, ballot, sitting));
        }
    }

    private Voter.State leave() {
        leasing.leave();
        if (registration.mayVote()) {
            effects.sendToAll(new Farewell(leasing.tenant(archive())));
        }
        return stop();
    }

    /** Each voter passes it on, so that it also reaches those whom the first cannot. */
    private Voter.State dissolve(int toldBy) {
        leasing.leave();
        archive().memory().charter().ifPresent(own -> effects.sendToAll(new Dissolution(own.origin())));
        effects.output(new Notice.Dissolved(toldBy));
        return stop();
    }

    private Voter.State stop() {
        Stream.of(Alarm.values()).forEach(effects::cancelTimer);
        return new Voter.State(registration.state(), leasing.state(), Optional.empty(), true);
    }

    /** {@code mayAmend} spares a burst of requests a look through the whole charter for each. */
    private Voter.State finish(boolean mayAmend, boolean routine) {
        registration.advance();
        closeDecidedInstance();
        if (registration.mayVote()) {
            leasing.noteSuspicions();
            do {
                leasing.holdOffice(charter());
                amend(mayAmend || hasNews());
            } while (closeDecidedInstance() && registration.mayVote());
        }
        if (routine || hasNews()) {
            effects.sendToAll(registration.mayVote() ? leasing.news(archive(), routine) : registration.greeting());
        }
        return new Voter.State(registration.state(), leasing.state(), instance, false);
    }

    private void amend(boolean mayOpen) {
        Optional<Ballot<Amendment>> saved = archive().memory().ballot();
        if (instance.isPresent()) {
            sit(instance.get()::reconsider);
        } else if (saved.isPresent()) {
            sit(sitting -> sitting.resume(saved.get()));
        } else if (mayOpen) {
            amendment().ifPresent(change -> sit(sitting -> sitting.open(change)));
        }
    }

    /** Returns whether the charter that was being amended has given way to another. */
    private boolean closeDecidedInstance() {
        boolean decided = !amending.equals(archive().edition());
        if (decided) {
            amending = archive().edition();
            instance = Optional.empty();
        }
        return decided;
    }

    private void sit(Function<Sitting, Instance<Amendment>> move) {
        var sitting = new Sitting(archive(), leasing.deserted(charter()), effects);
        instance = Optional.of(move.apply(sitting));
        registration.update(sitting.archive());
    }

    private Optional<Amendment> amendment() {
        return leasing.amendment(charter(), registration.formation());
    }

    private boolean hasNews() {
        return leasing.hasNews() || registration.hasNews();
    }

    private Archive archive() {
        return registration.archive();
    }

    private Charter charter() {
        return archive().charter();
    }
}
