<?xml version="1.0" encoding="UTF-8"?>
<!-- Created by libAntimony version v3.3.0 with libSBML version 5.21.2. -->
<sbml xmlns="http://www.sbml.org/sbml/level3/version2/core" level="3" version="2">
  <model metaid="levchenko_2000" id="levchenko_2000" name="Levchenko et al. 2000, as in the ERK multimodel study" timeUnits="second">
    <listOfCompartments>
      <compartment sboTerm="SBO:0000410" id="default_compartment" spatialDimensions="3" size="1" constant="true"/>
    </listOfCompartments>
    <listOfSpecies>
      <species id="RAFact" compartment="default_compartment" initialConcentration="16.53" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="RAFPase_free" compartment="default_compartment" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="RAFstar_RAFPase" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MEKPase_free" compartment="default_compartment" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="MEKstar_MEKPase" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MEKstarstar_MEKPase" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MAPKPase_free" compartment="default_compartment" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="MAPKstar_MAPKPase" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MAPKstarstar_MAPKPase" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="C1" name="empty scaffold" compartment="default_compartment" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="C2" name="scaffold with MEK" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="C3" name="scaffold with active MEK" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="C4" name="scaffold with MAPK" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="C5" name="scaffold with active MAPK" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="C6" name="scaffold with MEK and MAPK" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="C7" name="scaffold with active MEK and MAPK" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="C8" name="scaffold with active MEK and active MAPK" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="C9" name="scaffold with MEK and active MAPK" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="RAF" compartment="default_compartment" initialConcentration="0.3" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="RAF_RAFact" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="RAFstar" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MEK" compartment="default_compartment" initialConcentration="0.2" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MEK_RAFstar" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MEKstar" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MEKstar_RAFstar" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MEKstarstar" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MAPK" compartment="default_compartment" initialConcentration="0.4" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MAPK_MEKstarstar" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MAPKstar" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MAPKstar_MEKstarstar" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MAPKstarstar" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
    </listOfSpecies>
    <listOfParameters>
      <parameter id="RAFPase" value="0.3" constant="true"/>
      <parameter id="MEKPase" value="0.2" constant="true"/>
      <parameter id="MAPKPase" value="0.3" constant="true"/>
      <parameter id="total_scaffold" value="0.1" constant="true"/>
      <parameter id="a1" value="1" constant="true"/>
      <parameter id="d1" value="0.4" constant="true"/>
      <parameter id="k1" value="0.1" constant="true"/>
      <parameter id="a2" value="0.5" constant="true"/>
      <parameter id="d2" value="0.5" constant="true"/>
      <parameter id="k2" value="0.1" constant="true"/>
      <parameter id="a3" value="3.3" constant="true"/>
      <parameter id="d3" value="0.42" constant="true"/>
      <parameter id="k3" value="0.1" constant="true"/>
      <parameter id="a4" value="10" constant="true"/>
      <parameter id="d4" value="0.8" constant="true"/>
      <parameter id="k4" value="0.1" constant="true"/>
      <parameter id="a5" value="3.3" constant="true"/>
      <parameter id="d5" value="0.4" constant="true"/>
      <parameter id="k5" value="0.1" constant="true"/>
      <parameter id="a6" value="10" constant="true"/>
      <parameter id="d6" value="0.8" constant="true"/>
      <parameter id="k6" value="0.1" constant="true"/>
      <parameter id="a7" value="20" constant="true"/>
      <parameter id="d7" value="0.6" constant="true"/>
      <parameter id="k7" value="0.1" constant="true"/>
      <parameter id="a8" value="5" constant="true"/>
      <parameter id="d8" value="0.4" constant="true"/>
      <parameter id="k8" value="0.1" constant="true"/>
      <parameter id="a9" value="20" constant="true"/>
      <parameter id="d9" value="0.6" constant="true"/>
      <parameter id="k9" value="0.1" constant="true"/>
      <parameter id="a10" value="5" constant="true"/>
      <parameter id="d10" value="0.4" constant="true"/>
      <parameter id="k10" value="0.1" constant="true"/>
      <parameter id="kOn1" value="10" constant="true"/>
      <parameter id="kOff1" value="0.05" constant="true"/>
      <parameter id="kOn2" value="10" constant="true"/>
      <parameter id="kOff2" value="0.05" constant="true"/>
      <parameter id="kOff3" value="0.05" constant="true"/>
      <parameter id="kOff4" value="0.5" constant="true"/>
    </listOfParameters>
    <listOfRules>
      <assignmentRule variable="RAFPase_free">
        <math xmlns="http://www.w3.org/1998/Math/MathML">
          <apply>
            <minus/>
            <ci> RAFPase </ci>
            <ci> RAFstar_RAFPase </ci>
          </apply>
        </math>
      </assignmentRule>
      <assignmentRule variable="MEKPase_free">
        <math xmlns="http://www.w3.org/1998/Math/MathML">
          <apply>
            <minus/>
            <ci> MEKPase </ci>
            <apply>
              <plus/>
              <ci> MEKstar_MEKPase </ci>
              <ci> MEKstarstar_MEKPase </ci>
            </apply>
          </apply>
        </math>
      </assignmentRule>
      <assignmentRule variable="MAPKPase_free">
        <math xmlns="http://www.w3.org/1998/Math/MathML">
          <apply>
            <minus/>
            <ci> MAPKPase </ci>
            <apply>
              <plus/>
              <ci> MAPKstar_MAPKPase </ci>
              <ci> MAPKstarstar_MAPKPase </ci>
            </apply>
          </apply>
        </math>
      </assignmentRule>
      <assignmentRule variable="C1">
        <math xmlns="http://www.w3.org/1998/Math/MathML">
          <apply>
            <minus/>
            <apply>
              <minus/>
              <apply>
                <minus/>
                <apply>
                  <minus/>
                  <apply>
                    <minus/>
                    <apply>
                      <minus/>
                      <apply>
                        <minus/>
                        <apply>
                          <minus/>
                          <ci> total_scaffold </ci>
                          <ci> C2 </ci>
                        </apply>
                        <ci> C3 </ci>
                      </apply>
                      <ci> C4 </ci>
                    </apply>
                    <ci> C5 </ci>
                  </apply>
                  <ci> C6 </ci>
                </apply>
                <ci> C7 </ci>
              </apply>
              <ci> C8 </ci>
            </apply>
            <ci> C9 </ci>
          </apply>
        </math>
      </assignmentRule>
    </listOfRules>
    <listOfReactions>
      <reaction id="r1" reversible="true">
        <listOfReactants>
          <speciesReference species="RAF" stoichiometry="1" constant="true"/>
          <speciesReference species="RAFact" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RAF_RAFact" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> a1 </ci>
                <ci> RAF </ci>
                <ci> RAFact </ci>
              </apply>
              <apply>
                <times/>
                <ci> d1 </ci>
                <ci> RAF_RAFact </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r2" reversible="false">
        <listOfReactants>
          <speciesReference species="RAF_RAFact" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RAFstar" stoichiometry="1" constant="true"/>
          <speciesReference species="RAFact" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k1 </ci>
              <ci> RAF_RAFact </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r3" reversible="true">
        <listOfReactants>
          <speciesReference species="RAFstar" stoichiometry="1" constant="true"/>
          <speciesReference species="RAFPase_free" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RAFstar_RAFPase" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> a2 </ci>
                <ci> RAFstar </ci>
                <ci> RAFPase_free </ci>
              </apply>
              <apply>
                <times/>
                <ci> d2 </ci>
                <ci> RAFstar_RAFPase </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r4" reversible="false">
        <listOfReactants>
          <speciesReference species="RAFstar_RAFPase" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RAF" stoichiometry="1" constant="true"/>
          <speciesReference species="RAFPase_free" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k2 </ci>
              <ci> RAFstar_RAFPase </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r5" reversible="true">
        <listOfReactants>
          <speciesReference species="MEK" stoichiometry="1" constant="true"/>
          <speciesReference species="RAFstar" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEK_RAFstar" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> a3 </ci>
                <ci> MEK </ci>
                <ci> RAFstar </ci>
              </apply>
              <apply>
                <times/>
                <ci> d3 </ci>
                <ci> MEK_RAFstar </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r6" reversible="false">
        <listOfReactants>
          <speciesReference species="MEK_RAFstar" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKstar" stoichiometry="1" constant="true"/>
          <speciesReference species="RAFstar" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k3 </ci>
              <ci> MEK_RAFstar </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r7" reversible="true">
        <listOfReactants>
          <speciesReference species="MEKstar" stoichiometry="1" constant="true"/>
          <speciesReference species="MEKPase_free" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKstar_MEKPase" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> a4 </ci>
                <ci> MEKstar </ci>
                <ci> MEKPase_free </ci>
              </apply>
              <apply>
                <times/>
                <ci> d4 </ci>
                <ci> MEKstar_MEKPase </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r8" reversible="false">
        <listOfReactants>
          <speciesReference species="MEKstar_MEKPase" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEK" stoichiometry="1" constant="true"/>
          <speciesReference species="MEKPase_free" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k4 </ci>
              <ci> MEKstar_MEKPase </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r9" reversible="true">
        <listOfReactants>
          <speciesReference species="MEKstar" stoichiometry="1" constant="true"/>
          <speciesReference species="RAFstar" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKstar_RAFstar" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> a5 </ci>
                <ci> MEKstar </ci>
                <ci> RAFstar </ci>
              </apply>
              <apply>
                <times/>
                <ci> d5 </ci>
                <ci> MEKstar_RAFstar </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r10" reversible="false">
        <listOfReactants>
          <speciesReference species="MEKstar_RAFstar" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKstarstar" stoichiometry="1" constant="true"/>
          <speciesReference species="RAFstar" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k5 </ci>
              <ci> MEKstar_RAFstar </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r11" reversible="true">
        <listOfReactants>
          <speciesReference species="MEKstarstar" stoichiometry="1" constant="true"/>
          <speciesReference species="MEKPase_free" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKstarstar_MEKPase" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> a6 </ci>
                <ci> MEKstarstar </ci>
                <ci> MEKPase_free </ci>
              </apply>
              <apply>
                <times/>
                <ci> d6 </ci>
                <ci> MEKstarstar_MEKPase </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r12" reversible="false">
        <listOfReactants>
          <speciesReference species="MEKstarstar_MEKPase" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKstar" stoichiometry="1" constant="true"/>
          <speciesReference species="MEKPase_free" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k6 </ci>
              <ci> MEKstarstar_MEKPase </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r13" reversible="true">
        <listOfReactants>
          <speciesReference species="MAPK" stoichiometry="1" constant="true"/>
          <speciesReference species="MEKstarstar" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MAPK_MEKstarstar" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> a7 </ci>
                <ci> MAPK </ci>
                <ci> MEKstarstar </ci>
              </apply>
              <apply>
                <times/>
                <ci> d7 </ci>
                <ci> MAPK_MEKstarstar </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r14" reversible="false">
        <listOfReactants>
          <speciesReference species="MAPK_MEKstarstar" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MAPKstar" stoichiometry="1" constant="true"/>
          <speciesReference species="MEKstarstar" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k7 </ci>
              <ci> MAPK_MEKstarstar </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r15" reversible="true">
        <listOfReactants>
          <speciesReference species="MAPKstar" stoichiometry="1" constant="true"/>
          <speciesReference species="MAPKPase_free" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MAPKstar_MAPKPase" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> a8 </ci>
                <ci> MAPKstar </ci>
                <ci> MAPKPase_free </ci>
              </apply>
              <apply>
                <times/>
                <ci> d8 </ci>
                <ci> MAPKstar_MAPKPase </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r16" reversible="false">
        <listOfReactants>
          <speciesReference species="MAPKstar_MAPKPase" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MAPK" stoichiometry="1" constant="true"/>
          <speciesReference species="MAPKPase_free" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k8 </ci>
              <ci> MAPKstar_MAPKPase </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r17" reversible="true">
        <listOfReactants>
          <speciesReference species="MAPKstar" stoichiometry="1" constant="true"/>
          <speciesReference species="MEKstarstar" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MAPKstar_MEKstarstar" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> a9 </ci>
                <ci> MAPKstar </ci>
                <ci> MEKstarstar </ci>
              </apply>
              <apply>
                <times/>
                <ci> d9 </ci>
                <ci> MAPKstar_MEKstarstar </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r18" reversible="false">
        <listOfReactants>
          <speciesReference species="MAPKstar_MEKstarstar" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MAPKstarstar" stoichiometry="1" constant="true"/>
          <speciesReference species="MEKstarstar" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k9 </ci>
              <ci> MAPKstar_MEKstarstar </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r19" reversible="true">
        <listOfReactants>
          <speciesReference species="MAPKstarstar" stoichiometry="1" constant="true"/>
          <speciesReference species="MAPKPase_free" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MAPKstarstar_MAPKPase" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> a10 </ci>
                <ci> MAPKstarstar </ci>
                <ci> MAPKPase_free </ci>
              </apply>
              <apply>
                <times/>
                <ci> d10 </ci>
                <ci> MAPKstarstar_MAPKPase </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r20" reversible="false">
        <listOfReactants>
          <speciesReference species="MAPKstarstar_MAPKPase" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MAPKstar" stoichiometry="1" constant="true"/>
          <speciesReference species="MAPKPase_free" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k10 </ci>
              <ci> MAPKstarstar_MAPKPase </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r21" reversible="true">
        <listOfReactants>
          <speciesReference species="C1" stoichiometry="1" constant="true"/>
          <speciesReference species="MEK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="C2" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kOn1 </ci>
                <ci> C1 </ci>
                <ci> MEK </ci>
              </apply>
              <apply>
                <times/>
                <ci> kOff1 </ci>
                <ci> C2 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r22" reversible="true">
        <listOfReactants>
          <speciesReference species="C4" stoichiometry="1" constant="true"/>
          <speciesReference species="MEK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="C6" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kOn1 </ci>
                <ci> C4 </ci>
                <ci> MEK </ci>
              </apply>
              <apply>
                <times/>
                <ci> kOff1 </ci>
                <ci> C6 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r23" reversible="true">
        <listOfReactants>
          <speciesReference species="C5" stoichiometry="1" constant="true"/>
          <speciesReference species="MEK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="C9" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kOn1 </ci>
                <ci> C5 </ci>
                <ci> MEK </ci>
              </apply>
              <apply>
                <times/>
                <ci> kOff1 </ci>
                <ci> C9 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r24" reversible="true">
        <listOfReactants>
          <speciesReference species="C1" stoichiometry="1" constant="true"/>
          <speciesReference species="MAPK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="C4" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kOn2 </ci>
                <ci> C1 </ci>
                <ci> MAPK </ci>
              </apply>
              <apply>
                <times/>
                <ci> kOff2 </ci>
                <ci> C4 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r25" reversible="true">
        <listOfReactants>
          <speciesReference species="C2" stoichiometry="1" constant="true"/>
          <speciesReference species="MAPK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="C6" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kOn2 </ci>
                <ci> C2 </ci>
                <ci> MAPK </ci>
              </apply>
              <apply>
                <times/>
                <ci> kOff2 </ci>
                <ci> C6 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r26" reversible="true">
        <listOfReactants>
          <speciesReference species="C3" stoichiometry="1" constant="true"/>
          <speciesReference species="MAPK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="C7" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kOn2 </ci>
                <ci> C3 </ci>
                <ci> MAPK </ci>
              </apply>
              <apply>
                <times/>
                <ci> kOff2 </ci>
                <ci> C7 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r27" reversible="false">
        <listOfReactants>
          <speciesReference species="C3" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="C1" stoichiometry="1" constant="true"/>
          <speciesReference species="MEKstarstar" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> kOff3 </ci>
              <ci> C3 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r28" reversible="false">
        <listOfReactants>
          <speciesReference species="C7" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="C4" stoichiometry="1" constant="true"/>
          <speciesReference species="MEKstarstar" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> kOff3 </ci>
              <ci> C7 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r29" reversible="false">
        <listOfReactants>
          <speciesReference species="C8" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="C5" stoichiometry="1" constant="true"/>
          <speciesReference species="MEKstarstar" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> kOff3 </ci>
              <ci> C8 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r30" reversible="false">
        <listOfReactants>
          <speciesReference species="C5" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="C1" stoichiometry="1" constant="true"/>
          <speciesReference species="MAPKstarstar" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> kOff4 </ci>
              <ci> C5 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r31" reversible="false">
        <listOfReactants>
          <speciesReference species="C8" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="C3" stoichiometry="1" constant="true"/>
          <speciesReference species="MAPKstarstar" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> kOff4 </ci>
              <ci> C8 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r32" reversible="false">
        <listOfReactants>
          <speciesReference species="C9" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="C2" stoichiometry="1" constant="true"/>
          <speciesReference species="MAPKstarstar" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> kOff4 </ci>
              <ci> C9 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r33" reversible="false">
        <listOfReactants>
          <speciesReference species="C2" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="C3" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="RAFstar"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k5 </ci>
              <ci> RAFstar </ci>
              <ci> C2 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r34" reversible="false">
        <listOfReactants>
          <speciesReference species="C6" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="C7" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="RAFstar"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k5 </ci>
              <ci> RAFstar </ci>
              <ci> C6 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r35" reversible="false">
        <listOfReactants>
          <speciesReference species="C9" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="C8" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="RAFstar"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k5 </ci>
              <ci> RAFstar </ci>
              <ci> C9 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r36" reversible="false">
        <listOfReactants>
          <speciesReference species="C7" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="C8" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k9 </ci>
              <ci> C7 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
    </listOfReactions>
  </model>
</sbml>
