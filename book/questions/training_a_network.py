"""Questions on gradient descent and training curves."""

from numpy.random import Generator

from lecturekit.questions import Choice, Number, Parts, Written, lecture

question = lecture("10_further_methods/04_training_a_network")


@question("The size of a step", level=1)
def three_steps(rng: Generator) -> Number:
    curvature, rate, start = rng.integers(2, 10), rng.choice([0.05, 0.1, 0.2]), rng.integers(2, 10)
    factor = 1 - rate * curvature
    return Number(
        rf"The loss is $\kappa w^2/2$, with $\kappa = {curvature}$. Gradient descent starts from $w = {start}$, at a learning rate of {rate}. Where is it after three steps?",
        answer=start * factor**3,
        solution=rf"The derivative is ${curvature}w$, so each step multiplies $w$ by $1 - {rate} \times {curvature} = {factor:.2f}$. After three it is ${start} \times ({factor:.2f})^3 = {start * factor**3:.3f}$.",
        mistakes={"The gradient changes after every step.": start * (1 - 3 * rate * curvature)},
    )


@question("The size of a step", level=2)
def a_narrow_valley(rng: Generator) -> Parts:
    narrow, wide = rng.integers(1, 4) / 10, rng.integers(12, 40) / 10
    ratio = (wide / narrow) ** 2
    return Parts(
        f"Two centred, uncorrelated inputs have the standard deviations {narrow} and {wide}. A linear model is fitted by gradient descent on half the mean squared error.",
        [
            Number(
                "Above which learning rate does it diverge?",
                answer=2 / wide**2,
                solution=f"The curvatures are the variances, and a direction converges when the rate is below 2 over its curvature. The steeper direction sets the limit, which is $2/{wide**2:.2f} = {2 / wide**2:.3f}$.",
                mistakes={
                    "The curvature is the variance, and not the standard deviation.": 2 / wide,
                    "The steeper direction diverges first.": 2 / narrow**2,
                },
            ),
            Number(
                "At half that rate, what fraction of the error in the other weight is left after a hundred steps?",
                answer=(1 - 1 / ratio) ** 100,
                solution=f"The rate is now $1/{wide**2:.2f}$, so each step multiplies that error by $1 - {narrow**2:.2f}/{wide**2:.2f} = {1 - 1 / ratio:.6f}$. To the power 100, that is {(1 - 1 / ratio) ** 100:.3f}. With standardised inputs, one step would have done.",
                mistakes={"That is the fraction that has gone.": 1 - (1 - 1 / ratio) ** 100},
            ),
        ],
    )


@question("Cheaper and better steps", level=2)
def momentum_by_hand(rng: Generator) -> Number:
    g, rate = rng.integers(1, 10, 3) * [1, -1, 1], rng.choice([0.1, 0.2])
    sums = [g[0], 0.9 * g[0] + g[1], 0.81 * g[0] + 0.9 * g[1] + g[2]]
    return Number(
        rf"A weight and its running sum $m$ start at zero. Its next three gradients are ${g[0]}$, ${g[1]}$ and ${g[2]}$. Each step sets $m$ to $0.9m + g$, and then lowers the weight by ${rate}m$. Where does the weight end?",
        answer=-rate * sum(sums),
        solution=f"Momentum steps along the running sum, which is ${sums[0]}$, then ${sums[1]:.1f}$ and then ${sums[2]:.2f}$. Those add up to ${sum(sums):.2f}$, and the weight moves by $-{rate}$ times that, to ${-rate * sum(sums):.3f}$.",
        mistakes={
            "That is plain descent, with no momentum.": -rate * g.sum(),
            "That is only the last step.": -rate * sums[2],
        },
    )


@question("Cheaper and better steps", level=1)
def steps_in_an_epoch(rng: Generator) -> Number:
    batch, count, epochs = rng.choice([20, 25, 40, 50]), rng.integers(6, 20), rng.integers(3, 30)
    return Number(
        f"A network is trained on {batch * count} cases, in minibatches of {batch}, for {epochs} epochs. How many times is each weight updated?",
        answer=count * epochs,
        digits=0,
        solution=f"There is one step for each batch, and an epoch is one pass through the cases. That makes ${batch * count}/{batch} = {count}$ steps in each of {epochs} epochs, or {count * epochs} in all.",
        mistakes={
            "That would be one step on all the cases in each epoch.": epochs,
            "A step is taken for each batch, and not for each case.": batch * count * epochs,
        },
    )


@question("Reading a training curve", level=2)
def the_curves_part(rng: Generator) -> Choice:
    return Choice(
        "A network's training loss falls smoothly towards zero. Its validation loss falls for twenty epochs, and then climbs steadily. Which change aims at the cause?",
        right="More weight decay",
        wrong={
            "More epochs": "The validation loss is already climbing with every epoch.",
            "A lower learning rate": "The steps are not too long, since the training loss falls smoothly. The turn would only come later.",
            "Less weight decay": "That would let it fit the training noise more closely still.",
        },
        solution="The optimiser is working, and what it now fits is noise. That is variance, which weight decay, early stopping or more data will reduce.",
    )


@question("Second reading: Depth and the size of the start", level=3)
def a_signal_through_layers(rng: Generator) -> Number:
    n, layers, variance = (
        rng.choice([50, 60, 70, 80, 120, 130]),
        rng.integers(3, 9),
        rng.choice([0.02, 0.025]),
    )
    factor = n * variance / 2
    return Number(
        f"A signal passes through {layers} layers of {n} ReLU units each. The weights are independent, with mean zero and the variance {variance}, and the constants are zero. By what factor should its mean square change?",
        answer=factor**layers,
        solution=rf"Summing {n} inputs multiplies the mean square by ${n} \times {variance}$, and the ReLU then halves it. So each layer multiplies it by {factor:g}, and all of them by ${factor:g}^{layers} = {factor**layers:.3f}$.",
        mistakes={
            "The ReLU sets half of the values to zero.": (2 * factor) ** layers,
            "That is the factor for one layer.": factor,
        },
    )


@question("Reading a training curve", level=2)
def what_decay_does_to_a_step(rng: Generator) -> Parts:
    curvature, best, decay = rng.integers(2, 10), rng.integers(2, 10), rng.integers(1, 6)
    rest = best * curvature / (curvature + decay)
    return Parts(
        rf"One weight has the training loss $\kappa(w - \hat w)^2/2$, with $\kappa = {curvature}$ and $\hat w = {best}$. "
        rf"It is trained by plain gradient descent, with the weight decay $\lambda = {decay}$, which adds $\lambda w$ to the gradient.",
        [
            Number(
                "If the descent converges, where does it end?",
                answer=rest,
                solution=f"It stops where the whole gradient is zero: ${curvature}(w - {best}) + {decay}w = 0$. "
                f"So $w = {curvature * best}/{curvature + decay} = {rest:.3f}$, which is short of the best fit to the training cases.",
                mistakes={
                    "That is where it would end with no decay.": best,
                    "The pull towards zero has the strength of the decay, and the pull of the data that of the curvature.": best
                    * decay
                    / (curvature + decay),
                },
            ),
            Written(
                r"For general $\kappa$ and $\lambda$, show that each step multiplies the distance from that end by a constant. Which learning rates converge?",
                solution=r"With $w^* = \kappa\hat w/(\kappa + \lambda)$, the gradient is $\kappa(w - \hat w) + \lambda w = (\kappa + \lambda)(w - w^*)$. "
                r"A step at the rate $\eta$ therefore multiplies $w - w^*$ by $1 - \eta(\kappa + \lambda)$. Its size is below 1 exactly when "
                r"$0 < \eta < 2/(\kappa + \lambda)$.",
                scheme={
                    r"Reaches the factor $1 - \eta(\kappa + \lambda)$.": 2,
                    r"Concludes that $0 < \eta < 2/(\kappa + \lambda)$.": 1,
                },
            ),
            Written(
                "Two runs of a large network disappoint. In the first, the training loss swings ever more widely. In the second it falls smoothly, "
                "while the validation loss turns upwards. A colleague prescribes more decay for both. Is that right?",
                solution="Not for the first. Its steps are too long, and by part (b) decay adds to the curvature, so it lowers the largest rate that "
                "converges. Lower the rate, and check that the inputs are standardised. The second is overfitting. There more decay is right, since it "
                "trades some bias for less variance, and its amount should be chosen by the validation loss.",
                scheme={
                    "Blames the first run on the learning rate, and lowers it.": 1,
                    "Says that decay raises the curvature, so it cannot cure that run.": 1,
                    "Accepts decay for the second run, because the fault there is variance.": 2,
                },
            ),
        ],
    )
