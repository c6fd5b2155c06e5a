# The tagger on 16 device sentences, as PATE's released code trains it, with that code's five seeds.
notebook: extraction
all: {follow: code, method: baseline, domain: devices, n: 16, seed: [12, 27, 42, 20, 33]}
smoke: {seed: 12}
