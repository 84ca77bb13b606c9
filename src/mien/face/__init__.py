"""The face: lips, blinks and signals as FACS Action Units, and those as morph weights."""
