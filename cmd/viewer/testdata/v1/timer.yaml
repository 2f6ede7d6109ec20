version: 1
origin: {strategy: timer, period: 250ms}
