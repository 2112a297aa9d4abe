// Runs on the audio thread, and passes the microphone's sound on in short blocks of 16-bit samples.

const SAMPLES = Math.round(sampleRate * 0.02);

registerProcessor("capture", class extends AudioWorkletProcessor {
  block = new Int16Array(SAMPLES);
  filled = 0;

  process([[samples = []]]) {
    for (const sample of samples) {
      this.block[this.filled++] = Math.round(Math.max(-1, Math.min(1, sample)) * 32767);
      if (this.filled === SAMPLES) {
        this.port.postMessage({ samples: this.block, time: currentTime });
        this.filled = 0;
      }
    }
    return true;
  }
});
